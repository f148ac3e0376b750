/* The pins of splug.h. */
#include "tests/abi/pins.h"

#include <splug.h>

PIN(SPLUG_OK == 0 && SPLUG_BAD_ARGUMENT == 1 && SPLUG_UNSUPPORTED == 2 && SPLUG_NO_DEVICE == 3 &&
    SPLUG_OUT_OF_MEMORY == 4 && SPLUG_COMPILE_FAILED == 5 && SPLUG_DEVICE_LOST == 6 &&
    SPLUG_CANCELLED == 7 && SPLUG_DEVICE_FAILED == 8);
PIN(SPLUG_BN254 == 1 && SPLUG_BLS12_381 == 2 && SPLUG_BLS12_377 == 3);
PIN(SPLUG_G1 == 1 && SPLUG_G2 == 2);
PIN(SPLUG_PLAIN == 0 && SPLUG_MONTGOMERY == 1 && SPLUG_MONTGOMERY_SQUARED == 2);
PIN(SPLUG_FORWARD == 0 && SPLUG_INVERSE == 1);
PIN(SPLUG_NATURAL == 0 && SPLUG_BIT_REVERSED == 1);
PIN(SPLUG_LOG_ERROR == 1 && SPLUG_LOG_WARNING == 2 && SPLUG_LOG_INFO == 3 && SPLUG_LOG_DEBUG == 4);
PIN(SPLUG_DEVICE_CPU == 1 && SPLUG_DEVICE_GPU == 2);
PIN(SPLUG_SCALARS == 0 && SPLUG_WORDS_16 == 1 && SPLUG_WORDS_32 == 2 && SPLUG_WORDS_64 == 3);
PIN(SPLUG_LOAD_BORROW == 1 && SPLUG_LOAD_OFTEN == 2);
PIN(SPLUG_FFT_CHECK_POINTS == 1);
PIN(SPLUG_PROBE_FR == 1 && SPLUG_PROBE_FQ == 2 && SPLUG_PROBE_FQ2 == 3 && SPLUG_PROBE_G1 == 4 &&
    SPLUG_PROBE_G2 == 5);
PIN(SPLUG_OP_ADD == 1 && SPLUG_OP_SUBTRACT == 2 && SPLUG_OP_NEGATE == 3 && SPLUG_OP_DOUBLE == 4 &&
    SPLUG_OP_SUM_FOUR == 5 && SPLUG_OP_MULTIPLY == 6 && SPLUG_OP_SQUARE == 7 &&
    SPLUG_OP_INVERT == 8 && SPLUG_OP_CROSS == 9 && SPLUG_OP_CONSTANTS == 10);
PIN(SPLUG_MAJOR == 1 && SPLUG_NO_INDEX == UINT64_MAX && SPLUG_SCALAR_BYTES == 32);

LAYOUT(splug_error, AT(item, 0, 8) && AT(index, 8, 8) && AT(argument, 16, 48) &&
                        AT(text, 64, 448) && FROZEN(512))

LAYOUT(splug_init_args, AT(size, 0, 8) && AT(device, 8, 4) && AT(threads, 12, 4) &&
                            AT(budget, 16, 8) && AT(cache_folder, 24, 8) &&
                            AT(store_folder, 32, 8) && AT(log, 40, 8) && AT(log_user, 48, 8))

LAYOUT(splug_info, AT(size, 0, 8) && AT(device_name, 8, 128) && AT(device_kind, 136, 4) &&
                       AT(device_count, 140, 4) && AT(curves, 144, 8) && AT(max_count, 152, 8) &&
                       AT(memory_total, 160, 8) && AT(lanes, 168, 4) && AT(lost, 172, 4) &&
                       AT(budget, 176, 8) && AT(memory_in_use, 184, 8) && AT(memory_peak, 192, 8) &&
                       AT(memory_tables, 200, 8))

LAYOUT(splug_vector_args, AT(size, 0, 8) && AT(type, 8, 4) && AT(curve, 12, 4) && AT(count, 16, 8))

LAYOUT(splug_write_args, AT(size, 0, 8) && AT(vector, 8, 8) && AT(offset, 16, 8) &&
                             AT(count, 24, 8) && AT(source, 32, 8) && AT(form, 40, 4) &&
                             AT(flags, 44, 4))

LAYOUT(splug_read_args, AT(size, 0, 8) && AT(vector, 8, 8) && AT(offset, 16, 8) &&
                            AT(count, 24, 8) && AT(target, 32, 8) && AT(form, 40, 4) &&
                            AT(flags, 44, 4))

LAYOUT(splug_base_set,
       AT(size, 0, 8) && AT(group, 8, 4) && AT(job, 12, 4) && AT(points, 16, 8) && AT(count, 24, 8))

LAYOUT(splug_bases_args, AT(size, 0, 8) && AT(curve, 8, 4) && AT(flags, 12, 4) && AT(sets, 16, 8) &&
                             AT(set_count, 24, 8))

LAYOUT(splug_matrix_args, AT(size, 0, 8) && AT(curve, 8, 4) && AT(flags, 12, 4) &&
                              AT(row_count, 16, 8) && AT(column_count, 24, 8) &&
                              AT(record_count, 32, 8) && AT(row_starts, 40, 8) &&
                              AT(order, 48, 8) && AT(columns, 56, 8) && AT(column_stride, 64, 8) &&
                              AT(coefficients, 72, 8) && AT(coefficient_stride, 80, 8) &&
                              AT(form, 88, 4) && AT(reserved, 92, 4))

LAYOUT(splug_gather_args,
       AT(size, 0, 8) && AT(matrix, 8, 8) && AT(input, 16, 8) && AT(output, 24, 8))

LAYOUT(splug_quotient_args, AT(size, 0, 8) && AT(a, 8, 8) && AT(b, 16, 8) && AT(c, 24, 8) &&
                                AT(output, 32, 8) && AT(root, 40, 8) && AT(shift, 48, 8) &&
                                AT(log2_size, 56, 4) && AT(flags, 60, 4))

LAYOUT(splug_msm_term, AT(size, 0, 8) && AT(bases, 8, 8) && AT(base_offset, 16, 8) &&
                           AT(scalars, 24, 8) && AT(scalar_offset, 32, 8) && AT(count, 40, 8))

LAYOUT(splug_msm_job, AT(size, 0, 8) && AT(curve, 8, 4) && AT(group, 12, 4) && AT(terms, 16, 8) &&
                          AT(term_count, 24, 8) && AT(sum, 32, 8))

LAYOUT(splug_msm_args, AT(size, 0, 8) && AT(jobs, 8, 8) && AT(job_count, 16, 8) &&
                           AT(progress, 24, 8) && AT(progress_user, 32, 8))

LAYOUT(splug_fft_job, AT(size, 0, 8) && AT(curve, 8, 4) && AT(group, 12, 4) && AT(input, 16, 8) &&
                          AT(input_count, 24, 8) && AT(output, 32, 8) && AT(root, 40, 8) &&
                          AT(shift, 48, 8) && AT(log2_size, 56, 4) && AT(direction, 60, 4) &&
                          AT(flags, 64, 8))

LAYOUT(splug_group_fft_args, AT(size, 0, 8) && AT(jobs, 8, 8) && AT(job_count, 16, 8) &&
                                 AT(progress, 24, 8) && AT(progress_user, 32, 8))

LAYOUT(splug_probe_args, AT(size, 0, 8) && AT(curve, 8, 4) && AT(domain, 12, 4) &&
                             AT(operation, 16, 4) && AT(flags, 20, 4) && AT(count, 24, 8) &&
                             AT(operands, 32, 32) && AT(results, 64, 8))

LAYOUT(splug_table, AT(size, 0, 8) && AT(name, 8, 8) && AT(version, 16, 8) && AT(init, 24, 8) &&
                        AT(destroy, 32, 8) && AT(describe, 40, 8) && AT(trim, 48, 8) &&
                        AT(lane_create, 56, 8) && AT(lane_destroy, 64, 8) && AT(wait, 72, 8) &&
                        AT(vector_create, 80, 8) && AT(vector_free, 88, 8) && AT(write, 96, 8) &&
                        AT(read, 104, 8) && AT(bases_load, 112, 8) && AT(bases_free, 120, 8) &&
                        AT(matrix_load, 128, 8) && AT(matrix_free, 136, 8) && AT(gather, 144, 8) &&
                        AT(quotient, 152, 8) && AT(msm, 160, 8) && AT(group_fft, 168, 8) &&
                        AT(probe, 176, 8) && AT(extension, 184, 8))
