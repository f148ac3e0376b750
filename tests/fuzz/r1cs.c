/* Reads the input as a constraint system and, if it is taken, walks every term. */
#include "tests/fuzz/fuzz.h"

#include "lib/formats/r1cs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static thread_pool *pool;
    pool = pool ? pool : pool_create(1);
    const input_file input = fuzzed_file(data, size);
    r1cs circuit;
    r1cs_index index = {0};
    snarkplug_error error;
    if (accepted(r1cs_read(&circuit, &input, &error), &error) &&
        accepted(r1cs_index_build(&index, &circuit, pool, &error), &error)) {
        uint64_t rows = 0, terms[R1CS_MATRICES] = {0};
        r1cs_cursor cursor = r1cs_walk(&index, 0, index.block_count);
        for (r1cs_row row; r1cs_next_row(&cursor, &row); rows++)
            for (int m = 0; m < R1CS_MATRICES; m++)
                for (uint32_t k = 0; k < row.sums[m].count; k++, terms[m]++)
                    require(field_in_range(&circuit.curve->fr, r1cs_coefficient(&row.sums[m], k)),
                            "a coefficient is not below r");
        require(rows == circuit.constraints && !memcmp(terms, index.terms, sizeof terms),
                "the walk and the index disagree");
        accepted(r1cs_check_no_custom_gates(&circuit, &error), &error);
    }
    r1cs_index_free(&index);
    return 0;
}
