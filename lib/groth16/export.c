/* The calls of snarkplug_export.h. Each prints its text into memory. */
#include <snarkplug_export.h>

#include "lib/base/sized.h"
#include "lib/formats/solidity.h"
#include "lib/groth16/verifier.h"

#include <stdlib.h>

typedef snarkplug_status (*text_printer)(FILE *out, const void *subject, snarkplug_error *error);

static snarkplug_status export_text(text_printer print, const void *subject, char **text,
                                    snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (text)
        *text = NULL;
    if (!text || !subject)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "an argument is NULL");
    char *printed = NULL;
    size_t size;
    FILE *out = open_memstream(&printed, &size);
    if (!out)
        return FAIL_MEMORY(error);
    snarkplug_status status = print(out, subject, error);
    const bool cut = ferror(out);
    if ((fclose(out) != 0 || cut || !printed) && status == SNARKPLUG_OK)
        status = FAIL_MEMORY(error);
    if (status == SNARKPLUG_OK)
        *text = printed;
    else
        free(printed);
    return status;
}

static snarkplug_status print_key(FILE *out, const void *subject, snarkplug_error *error)
{
    (void)error;
    const verifier *v = subject;
    arith_fq12 alpha_beta;
    pairing_product(v->key.curve, &alpha_beta, &(pairing_term){&v->key.alpha, &v->beta}, 1);
    json_print_key(out, &v->key, &alpha_beta);
    return SNARKPLUG_OK;
}

static snarkplug_status print_contract(FILE *out, const void *subject, snarkplug_error *error)
{
    const verifying_key *key = &((const verifier *)subject)->key;
    if (key->curve->id != SPLUG_BN254)
        return FAIL(error, SNARKPLUG_UNSUPPORTED,
                    "the key is on %s, and the Solidity verifier serves only bn254",
                    key->curve->name);
    solidity_print_verifier(out, key);
    return SNARKPLUG_OK;
}

static snarkplug_status print_calldata(FILE *out, const void *subject, snarkplug_error *error)
{
    snarkplug_calldata_args args;
    TRY(sized_read(&args, sizeof args, subject, "args", error));
    verifying_key shape;
    proof_points proof;
    uint8_t *publics;
    const snarkplug_status status =
        json_read_claim_alone(&publics, &proof, &shape, &args.publics, &args.proof, error);
    if (status == SNARKPLUG_OK)
        solidity_print_calldata(out, shape.curve, &proof, publics, shape.publics);
    free(publics);
    return status;
}

snarkplug_status snarkplug_export_verification_key(const snarkplug_verifier *v, char **text,
                                                   snarkplug_error *error)
{
    return export_text(print_key, v, text, error);
}

snarkplug_status snarkplug_export_solidity_verifier(const snarkplug_verifier *v, char **text,
                                                    snarkplug_error *error)
{
    return export_text(print_contract, v, text, error);
}

snarkplug_status snarkplug_export_solidity_calldata(const snarkplug_calldata_args *args,
                                                    char **text, snarkplug_error *error)
{
    return export_text(print_calldata, args, text, error);
}

/* Setup makes delta equal to gamma, and each contribution multiplies delta by its secret. */
uint32_t snarkplug_verifier_has_contribution(const snarkplug_verifier *v)
{
    if (!v)
        return 0;
    const arith_field *f = v->key.curve->g2.field;
    return !field_equal(f, v->key.gamma.x, v->key.delta.x);
}

void snarkplug_text_free(char *text)
{
    free(text);
}
