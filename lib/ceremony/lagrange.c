#include "lib/ceremony/lagrange.h"

#include "lib/formats/domain.h"

void section_sums_add(section_sums *sums, sum_list *list, const ptau *file, uint32_t type,
                      const uint64_t *z, bool computed)
{
    const arith_field *fr = &file->curve->fr;
    const point_array powers = ptau_array(file, type);
    *sums = (section_sums){.group = powers.group, .levels = ptau_top_level(file, type) + 1};
    for (uint32_t level = 0; level < sums->levels; level++) {
        const uint64_t n = UINT64_C(1) << level;
        sums->powers[level] =
            sum_list_add(list, array_slice(powers, n / 2, n - n / 2),
                         computed ? POINTS_CHECKED : POINTS_FOREIGN, weights_powers(fr, z, n / 2));
        if (!file->prepared)
            continue;

        /* Where the field has no root of order n, the domain is that of n / 2 and its coset. */
        const uint32_t cosets = level > file->curve->two_adicity ? 2 : 1;
        const fft_domain domain = fft_domain_of(file->curve, level + 1 - cosets);
        const point_array bases = ptau_level_array(file, type, level);
        const uint64_t terms = computed ? n : at_most(n, powers.count);
        progression x;
        field_set_one(fr, x.first);
        field_from_plain(fr, x.ratio, domain.root);
        for (uint32_t coset = 0; coset < cosets; coset++) {
            sums->bases[level][coset] = sum_list_add(
                list, array_slice(bases, coset * (n / cosets), n / cosets),
                computed ? POINTS_COMPUTED : POINTS_FOREIGN, weights_series(fr, z, terms, &x));
            field_from_plain(fr, x.first, domain.shift);
        }
    }
}

arith_point section_sums_powers(const section_sums *sums)
{
    arith_point total = {0};
    for (uint32_t level = 0; level < sums->levels; level++)
        point_add(sums->group, &total, &total, sums->powers[level]);
    return total;
}

bool section_sums_agree(const section_sums *sums, uint32_t *level)
{
    arith_point left = {0};
    for (*level = 0; *level < sums->levels && sums->bases[*level][0]; ++*level) {
        point_add(sums->group, &left, &left, sums->powers[*level]);
        arith_point right = *sums->bases[*level][0];
        if (sums->bases[*level][1])
            point_add(sums->group, &right, &right, sums->bases[*level][1]);
        if (!point_equal(sums->group, &left, &right))
            return false;
    }
    return true;
}
