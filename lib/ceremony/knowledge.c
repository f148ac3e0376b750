#include "lib/ceremony/knowledge.h"

#include "arith/pairing.h"

bool same_ratio(const arith_curve *curve, point_pair in_g1, point_pair in_g2)
{
    const uint8_t *const firsts[] = {in_g1.base, in_g1.multiple};
    const uint8_t *const seconds[] = {in_g2.multiple, in_g2.base};
    arith_affine p[2];
    pairing_lines lines[2];
    for (int i = 0; i < 2; i++) {
        arith_affine q;
        affine_from_bytes(&curve->g1, &p[i], firsts[i]);
        affine_from_bytes(&curve->g2, &q, seconds[i]);
        if (affine_is_infinity(&curve->g1, &p[i]) || affine_is_infinity(&curve->g2, &q))
            return false;
        pairing_prepare(curve, &lines[i], &q);
    }
    affine_negate(&curve->g1, &p[1], &p[1]);
    const pairing_term terms[] = {{&p[0], &lines[0]}, {&p[1], &lines[1]}};
    arith_fq12 product;
    pairing_product(curve, &product, terms, 2);
    return fq12_is_one(curve, &product);
}

packed_point pack_point(const arith_group *g, const arith_point *p)
{
    packed_point packed = {0};
    point_to_bytes(g, packed.bytes, p);
    return packed;
}

packed_point pack_generator(const arith_group *g)
{
    packed_point packed = {0};
    affine_to_bytes(g, packed.bytes, &g->generator);
    return packed;
}

packed_point packed_multiple(const arith_group *g, const uint8_t *point, const uint64_t *x)
{
    uint64_t plain[SCALAR_LIMBS];
    arith_point p;
    field_to_plain(&g->curve->fr, plain, x);
    point_from_bytes(g, &p, point);
    point_mul(g, &p, &p, plain);
    const packed_point packed = pack_point(g, &p);
    explicit_bzero(plain, sizeof plain);
    explicit_bzero(&p, sizeof p);
    return packed;
}

packed_point packed_difference(const arith_group *g, const arith_point *p, const uint8_t *minus)
{
    arith_point difference;
    point_from_bytes(g, &difference, minus);
    point_negate(g, &difference, &difference);
    point_add(g, &difference, &difference, p);
    return pack_point(g, &difference);
}

knowledge_proof knowledge_begin(proof_storage *storage, const arith_curve *curve,
                                seeded_stream *stream, const uint64_t *x)
{
    arith_point s;
    stream_point(stream, &curve->g1, &s);
    storage->s = pack_point(&curve->g1, &s);
    storage->x_s = packed_multiple(&curve->g1, storage->s.bytes, x);
    return (knowledge_proof){storage->s.bytes, storage->x_s.bytes, storage->x_p.bytes};
}

void knowledge_digest(hasher *history, const arith_curve *curve, const knowledge_proof *proof,
                      uint8_t digest[HASH_BYTES])
{
    hash_add_point(history, &curve->g1, proof->s);
    hash_add_point(history, &curve->g1, proof->x_s);
    hash_finish(history, digest);
}

packed_point knowledge_base(const arith_curve *curve, const uint8_t digest[HASH_BYTES])
{
    seeded_stream stream;
    arith_point p;
    stream_start(&stream, digest);
    stream_point(&stream, &curve->g2, &p);
    return pack_point(&curve->g2, &p);
}

snarkplug_status record_check_points(const char *file, uint32_t number, const record_point *points,
                                     size_t count, snarkplug_error *error)
{
    for (const record_point *p = points; p < points + count; p++) {
        const point_verdict verdict = point_check_bytes(p->group, p->bytes);
        if (verdict == POINT_VALID)
            continue;
        error_set(error, "%s in G%u %s", p->name, p->group->id, point_verdict_text(verdict));
        return record_reject(file, number, error->text, error);
    }
    return SNARKPLUG_OK;
}

snarkplug_status knowledge_check_points(const char *file, uint32_t number, const arith_curve *curve,
                                        const knowledge_proof *proof, snarkplug_error *error)
{
    static const char name[] = "a point of a proof of knowledge";
    const record_point points[] = {{name, &curve->g1, proof->s},
                                   {name, &curve->g1, proof->x_s},
                                   {name, &curve->g2, proof->x_p}};
    return record_check_points(file, number, points, sizeof points / sizeof *points, error);
}

snarkplug_status record_reject(const char *file, uint32_t number, const char *reason,
                               snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_INVALID_PROOF, "%s: contribution #%u is invalid: %s", file, number,
                reason);
}
