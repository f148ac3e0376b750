#include <snarkplug.h>

const char *snarkplug_version(void)
{
    return SNARKPLUG_VERSION;
}
