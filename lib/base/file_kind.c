#include "lib/base/file_kind.h"

#include <string.h>

static const file_kind kinds[] = {{"zkey", "a proving key (.zkey)", true},
                                  {"zopt", "a key's optimized bases (.zkey.opt)", true},
                                  {"ptau", "powers of tau (.ptau)", true},
                                  {"wtns", "a witness (.wtns)", false},
                                  {"r1cs", "a constraint system (.r1cs)", false},
                                  {"\0asm", "a compiled circuit (.wasm)", false}};

const file_kind *file_kind_of(const void *magic)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (memcmp(kinds[i].magic, magic, MAGIC_BYTES) == 0)
            return &kinds[i];
    return NULL;
}
