/* `groth16 setup`: a circuit's first key, in which gamma = delta = 1.
 *
 * With L_i the Lagrange basis of the domain at tau, and a_ij, b_ij and c_ij the coefficients of
 * wire j in row i, the key's points are sparse products with the points of a prepared .ptau:
 *
 *     A_j = sum of a_ij L_i        B_j = sum of b_ij L_i, in G1 and in G2
 *     K_j = sum of a_ij (beta L_i) + b_ij (alpha L_i) + c_ij L_i
 *
 * H is the odd half of the basis of the domain twice as large. */
#ifndef LIB_CEREMONY_SETUP_H
#define LIB_CEREMONY_SETUP_H

#include "lib/ceremony/knowledge.h"
#include "lib/ceremony/product.h"

/* The arrays of the .ptau that a setup computes with: four of bases, and one of powers. */
enum { SETUP_CHECKS = 5 };

/* It starts as zeros, and must not move. */
typedef struct setup {
    r1cs circuit;
    r1cs_index index;
    const ptau *powers;
    zkey key; /* Its sections are blank. */
    packed_point g1, g2;
    container_layout layout;

    const container_writer *writer;
    wire_matrix matrices[R1CS_MATRICES];
    weighted_sum check_storage[SETUP_CHECKS];
    sum_list checks;
    uint8_t circuit_hash[HASH_BYTES];
} setup;

/* Reads the circuit, refuses a .ptau that does not suit it, lays out the key, and tells the step
 * what progress to expect. setup_free is safe after a failure. */
snarkplug_status setup_plan(step *s, setup *plan, const input_file *circuit, const ptau *powers,
                            snarkplug_error *error);
void setup_free(setup *plan);

/* Fills the blank bodies of a writer that has the plan's layout. */
snarkplug_status setup_run(step *s, setup *plan, const container_writer *writer,
                           snarkplug_error *error);

/* Refuses powers of tau on another curve than that of `name`, or too few for its domain. */
snarkplug_status ptau_check_fits(const ptau *powers, const char *name, const arith_curve *curve,
                                 uint32_t log2_domain, snarkplug_error *error);

#endif
