/* The texts are those of JSON.stringify(value, null, 1), which snarkjs writes. The compact ones are
 * rapidsnark's: the same without white space. Every value is a number or a fixed word, so there is
 * nothing to escape. */
#include "lib/formats/json.h"
#include "lib/formats/number.h"

#include <inttypes.h>
#include <stdlib.h>

#define G1_TEXT "[\n  \"%s\",\n  \"%s\",\n  \"1\"\n ]"
#define FQ2_TEXT "[\n   \"%s\",\n   \"%s\"\n  ]"
#define G2_TEXT "[\n  " FQ2_TEXT ",\n  " FQ2_TEXT ",\n  " FQ2_TEXT "\n ]"

static char *styled(char *text, bool compact)
{
    if (!compact)
        return text;
    char *kept = text;
    for (const char *c = text; *c; c++)
        if (*c != ' ' && *c != '\n')
            *kept++ = *c;
    *kept = '\0';
    return text;
}

char *json_write_proof(const snarkplug_proof *proof, bool compact)
{
    char buffers[8][MAX_DECIMAL_BYTES];
    const char *n[8];
    for (size_t i = 0; i < 8; i++)
        n[i] = number_to_decimal(buffers[i], proof->points + i * proof->coordinate_bytes,
                                 proof->coordinate_bytes / 8);
    char curve[32] = "";
    if (!compact || proof->curve != SNARKPLUG_BN254)
        snprintf(curve, sizeof curve, ",\n \"curve\": \"%s\"",
                 curve_snarkjs_name(arith_curve_get(proof->curve)));
    char *text = NULL;
    if (asprintf(&text,
                 "{\n \"pi_a\": " G1_TEXT ",\n \"pi_b\": " G2_TEXT ",\n \"pi_c\": " G1_TEXT
                 ",\n \"protocol\": \"groth16\"%s\n}",
                 n[0], n[1], n[2], n[3], n[4], n[5], "1", "0", n[6], n[7], curve) < 0)
        return NULL;
    return styled(text, compact);
}

char *json_write_publics(const snarkplug_proof *proof, bool compact)
{
    const uint64_t count = proof->public_count;
    char *text = malloc(count * (20 * SCALAR_LIMBS + sizeof ",\n \"\"") + sizeof "[\n]");
    if (!text)
        return NULL;
    char *end = stpcpy(text, "[");
    for (uint64_t i = 0; i < count; i++) {
        char buffer[MAX_DECIMAL_BYTES];
        const uint8_t *value = proof->publics + i * SPLUG_SCALAR_BYTES;
        end = stpcpy(end, i ? ",\n \"" : "\n \"");
        end = stpcpy(end, number_to_decimal(buffer, value, SCALAR_LIMBS));
        end = stpcpy(end, "\"");
    }
    stpcpy(end, count ? "\n]" : "]");
    return styled(text, compact);
}

/* ---- Verification keys ------------------------------------------------------------------- */

/* In these, `depth` is the indentation of the line on which the value starts. */
static void start_item(FILE *out, size_t index, int depth)
{
    fprintf(out, "%s\n%*s", index ? "," : "[", depth + 1, "");
}

static void end_array(FILE *out, int depth)
{
    fprintf(out, "\n%*s]", depth, "");
}

static void print_element(FILE *out, const arith_field *f, const uint64_t *value, int depth)
{
    const size_t limbs = f->prime.limbs;
    if (f->degree == 2) {
        for (size_t i = 0; i < 2; i++) {
            start_item(out, i, depth);
            print_element(out, f->base, value + i * limbs, depth + 1);
        }
        end_array(out, depth);
        return;
    }
    uint64_t plain[MAX_WORDS];
    char buffer[MAX_DECIMAL_BYTES];
    field_to_plain(f, plain, value);
    fprintf(out, "\"%s\"", number_to_decimal(buffer, plain, limbs));
}

static void print_triple(FILE *out, const arith_field *f, const uint64_t *a, const uint64_t *b,
                         const uint64_t *c, int depth)
{
    const uint64_t *const elements[] = {a, b, c};
    for (size_t i = 0; i < 3; i++) {
        start_item(out, i, depth);
        print_element(out, f, elements[i], depth + 1);
    }
    end_array(out, depth);
}

/* (x, y, 1), or (0, 1, 0) for infinity. */
static void print_point(FILE *out, const arith_group *g, const arith_affine *p, int depth)
{
    uint64_t one[MAX_WORDS], zero[MAX_WORDS] = {0};
    field_set_one(g->field, one);
    const bool finite = !affine_is_infinity(g, p);
    print_triple(out, g->field, p->x, finite ? p->y : one, finite ? one : zero, depth);
}

void json_print_key(FILE *out, const verifying_key *key, const arith_fq12 *alpha_beta)
{
    const arith_curve *curve = key->curve;
    fprintf(out, "{\n \"protocol\": \"groth16\",\n \"curve\": \"%s\",\n \"nPublic\": %" PRIu64,
            curve_snarkjs_name(curve), key->publics);
    fputs(",\n \"vk_alpha_1\": ", out);
    print_point(out, &curve->g1, &key->alpha, 1);
    fputs(",\n \"vk_beta_2\": ", out);
    print_point(out, &curve->g2, &key->beta, 1);
    fputs(",\n \"vk_gamma_2\": ", out);
    print_point(out, &curve->g2, &key->gamma, 1);
    fputs(",\n \"vk_delta_2\": ", out);
    print_point(out, &curve->g2, &key->delta, 1);

    fputs(",\n \"vk_alphabeta_12\": ", out);
    for (size_t i = 0; i < 2; i++) {
        const arith_fq6 *half = i ? &alpha_beta->odd : &alpha_beta->even;
        start_item(out, i, 1);
        print_triple(out, &curve->fq2, half->c[0], half->c[1], half->c[2], 2);
    }
    end_array(out, 1);

    fputs(",\n \"IC\": ", out);
    for (size_t i = 0; i <= key->publics; i++) {
        arith_affine p;
        affine_from_bytes(&curve->g1, &p, key->inputs + i * curve->g1.point_bytes);
        start_item(out, i, 1);
        print_point(out, &curve->g1, &p, 2);
    }
    end_array(out, 1);
    fputs("\n}", out);
}
