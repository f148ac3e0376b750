#include "lib/formats/ptau.h"

#include "lib/formats/curves.h"

const arith_group *ptau_group(const ptau *file, uint32_t type)
{
    return type == PTAU_TAU_G2 || type == PTAU_BETA_G2 ? &file->curve->g2 : &file->curve->g1;
}

uint64_t ptau_points(const ptau *file, uint32_t type)
{
    const uint64_t powers = UINT64_C(1) << file->power;
    return type == PTAU_TAU_G1 ? 2 * powers - 1 : type == PTAU_BETA_G2 ? 1 : powers;
}

const char *ptau_content(uint32_t type)
{
    static const char *const contents[] = {
        [PTAU_TAU_G1] = "the powers of tau in G1",
        [PTAU_TAU_G2] = "the powers of tau in G2",
        [PTAU_ALPHA_TAU] = "alpha times the powers",
        [PTAU_BETA_TAU] = "beta times the powers",
        [PTAU_BETA_G2] = "beta in G2",
    };
    return contents[type];
}

static snarkplug_status read_header(ptau *file, const container *box, snarkplug_error *error)
{
    TRY(container_section(box, PTAU_HEADER, "the header", &file->sections[PTAU_HEADER], error));
    section rest = file->sections[PTAU_HEADER], prime;
    if (!section_take_prime(&rest, &prime) || rest.size != 8)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section 1 (the header) has the wrong length",
                    file->name);
    file->curve = curve_with_q(prime);
    if (!file->curve)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: the curve is neither BN254 nor BLS12-381",
                    file->name);
    file->power = load_u32(rest.data);
    file->ceremony_power = load_u32(rest.data + 4);
    const uint32_t roots = file->curve->two_adicity;
    const uint32_t limit = roots < PTAU_MAX_POWER ? roots : PTAU_MAX_POWER;
    if (file->power > limit)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: power %u is past the limit of %u on %s",
                    file->name, file->power, limit, file->curve->name);
    return SNARKPLUG_OK;
}

snarkplug_status ptau_read(ptau *file, const input_file *input, snarkplug_error *error)
{
    *file = (ptau){.name = input->name, .prepared = true};
    container box;
    TRY(container_read(&box, input, CONTAINER_PTAU, error));
    TRY(read_header(file, &box, error));
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        section *points = &file->sections[type];
        points->size = ptau_points(file, type) * ptau_group(file, type)->point_bytes;
        TRY(container_section_sized(&box, type, ptau_content(type), points->size, &points->data,
                                    error));
    }
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++)
        file->prepared &= box.occurrences[type + PTAU_TO_LAGRANGE] > 0;
    return container_section(&box, PTAU_CONTRIBUTIONS, "the contributions",
                             &file->sections[PTAU_CONTRIBUTIONS], error);
}
