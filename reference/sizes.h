/* The memory that the reference's handles and calls take, which its estimate adds up. */
#ifndef REFERENCE_SIZES_H
#define REFERENCE_SIZES_H

#include <splug.h>

uint64_t matrix_bytes(uint64_t entries);
uint64_t bases_bytes(const splug_bases_args *args, const splug_base_set *set);
uint64_t msm_workspace_bytes(uint64_t longest_term);

#endif
