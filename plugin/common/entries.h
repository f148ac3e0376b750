/* The table's entries that lie outside table.c. splug.h has their contracts. */
#ifndef PLUGIN_COMMON_ENTRIES_H
#define PLUGIN_COMMON_ENTRIES_H

#include <splug.h>

splug_status entry_vector_create(splug_lane *lane, const splug_vector_args *given,
                                 splug_vector **vector, splug_error *error);
void entry_vector_free(splug_vector *vector);
splug_status entry_write(splug_lane *lane, const splug_write_args *given, splug_error *error);
splug_status entry_read(splug_lane *lane, const splug_read_args *given, splug_error *error);

splug_status entry_bases_load(splug_context *context, const splug_bases_args *given,
                              splug_bases **bases, splug_error *error);
void entry_bases_free(splug_bases *bases);
splug_status entry_matrix_load(splug_context *context, const splug_matrix_args *given,
                               splug_matrix **matrix, splug_error *error);
void entry_matrix_free(splug_matrix *matrix);

splug_status entry_gather(splug_lane *lane, const splug_gather_args *given, splug_error *error);
splug_status entry_quotient(splug_lane *lane, const splug_quotient_args *given, splug_error *error);
splug_status entry_msm(splug_lane *lane, const splug_msm_args *given, splug_error *error);
splug_status entry_group_fft(splug_lane *lane, const splug_group_fft_args *given,
                             splug_error *error);
splug_status entry_probe(splug_lane *lane, const splug_probe_args *given, splug_error *error);

/* What msm and group_fft do with no jobs: they still block and report. */
splug_status finish_no_jobs(splug_lane *lane, splug_progress_fn progress, void *user,
                            splug_error *error);

#endif
