#include "lib/formats/ptau.h"

#include "arith/point.h"
#include "lib/formats/curves.h"

#include <inttypes.h>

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

uint32_t ptau_top_level(const ptau *file, uint32_t type)
{
    return file->power + (type == PTAU_TAU_G1);
}

uint64_t ptau_level_offset(const ptau *file, uint32_t type, uint32_t level)
{
    /* The levels below hold 1 + 2 + ... + 2^(level - 1) points. */
    return ((UINT64_C(1) << level) - 1) * ptau_group(file, type)->point_bytes;
}

static uint64_t powers_bytes(const ptau *file, uint32_t type)
{
    return ptau_points(file, type) * ptau_group(file, type)->point_bytes;
}

static uint64_t lagrange_bytes(const ptau *file, uint32_t type)
{
    return ptau_level_offset(file, type, ptau_top_level(file, type) + 1);
}

uint32_t ptau_max_power(const arith_curve *curve)
{
    return curve->two_adicity < PTAU_MAX_POWER ? curve->two_adicity : PTAU_MAX_POWER;
}

static snarkplug_status read_header(ptau *file, const container *box, snarkplug_error *error)
{
    TRY(container_section(box, PTAU_HEADER, "the header", &file->sections[PTAU_HEADER], error));
    section rest = file->sections[PTAU_HEADER], prime;
    if (!section_take_counted(&rest, &prime) || rest.size != 8)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section 1 (the header) has the wrong length",
                    file->name);
    file->curve = curve_with_q(prime);
    if (!file->curve)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: the curve is neither BN254 nor BLS12-381",
                    file->name);
    file->power = load_u32(rest.data);
    file->ceremony_power = load_u32(rest.data + 4);
    const uint32_t limit = ptau_max_power(file->curve);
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
        points->size = powers_bytes(file, type);
        TRY(container_section_sized(&box, type, ptau_content(type), points->size, &points->data,
                                    error));
    }
    const uint8_t *end = file->sections[PTAU_TAU_G1].data + file->sections[PTAU_TAU_G1].size;
    file->after_tau_g1 = (section){end, input->size - (uint64_t)(end - input->data)};
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++) {
        const uint32_t lagrange = type + PTAU_TO_LAGRANGE;
        file->prepared &= box.occurrences[lagrange] > 0;
        if (box.occurrences[lagrange] == 1)
            file->sections[lagrange] = box.sections[lagrange];
    }
    return container_section(&box, PTAU_CONTRIBUTIONS, "the contributions",
                             &file->sections[PTAU_CONTRIBUTIONS], error);
}

snarkplug_status ptau_check_prepared(const ptau *file, snarkplug_error *error)
{
    if (!file->prepared)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: not prepared for phase 2 (run `snarkplug ptau prepare` on it)",
                    file->name);
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++) {
        const uint32_t lagrange = type + PTAU_TO_LAGRANGE;
        const section *found = &file->sections[lagrange];
        if (!found->data)
            return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u (Lagrange bases) is repeated",
                        file->name, lagrange);
        if (found->size != lagrange_bytes(file, type))
            return FAIL(error, SNARKPLUG_BAD_INPUT,
                        "%s: section %u (Lagrange bases) should have %" PRIu64
                        " bytes, but has %" PRIu64,
                        file->name, lagrange, lagrange_bytes(file, type), found->size);
    }
    return SNARKPLUG_OK;
}

snarkplug_status ptau_check_point(const ptau *file, uint32_t type, uint64_t index,
                                  snarkplug_error *error)
{
    const arith_group *group = ptau_group(file, type);
    const point_verdict verdict =
        point_check_bytes(group, file->sections[type].data + index * group->point_bytes);
    if (verdict == POINT_VALID)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u (%s): point %" PRIu64 " %s", file->name,
                type, ptau_content(type), index, point_verdict_text(verdict));
}

void ptau_lay_out(container_layout *layout, const ptau *file)
{
    *layout = (container_layout){.kind = CONTAINER_PTAU, .version = 1};
    section_layout *header = layout_add(layout, PTAU_HEADER, (section){0});
    layout_put_prime(header, &file->curve->fq);
    layout_put_u32(header, file->power);
    layout_put_u32(header, file->ceremony_power);
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++)
        layout_add(layout, type, (section){file->sections[type].data, powers_bytes(file, type)});
    layout_add(layout, PTAU_CONTRIBUTIONS, file->sections[PTAU_CONTRIBUTIONS]);
    for (uint32_t type = PTAU_TAU_G1; file->prepared && type <= PTAU_BETA_TAU; type++) {
        const uint32_t lagrange = type + PTAU_TO_LAGRANGE;
        layout_add(layout, lagrange,
                   (section){file->sections[lagrange].data, lagrange_bytes(file, type)});
    }
}

void ptau_lay_out_prepared(container_layout *layout, const ptau *file)
{
    ptau prepared = *file;
    prepared.prepared = true;
    prepared.ceremony_power = file->power;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++)
        prepared.sections[type + PTAU_TO_LAGRANGE] = (section){0};
    ptau_lay_out(layout, &prepared);
}

uint64_t ptau_prepared_bytes(const ptau *file)
{
    container_layout layout;
    ptau_lay_out_prepared(&layout, file);
    return layout_bytes(&layout);
}

uint32_t ptau_contribution_count(const ptau *file)
{
    section rest = file->sections[PTAU_CONTRIBUTIONS];
    uint32_t count = 0;
    section_take_u32(&rest, &count);
    return count;
}
