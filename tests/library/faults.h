/* Engines on the faulty plugin. */
#ifndef TESTS_LIBRARY_FAULTS_H
#define TESTS_LIBRARY_FAULTS_H

#include "tests/library/faulty_plugin.h"
#include "tests/library/harness.h"

/* Also puts the plugin's controls back to a sound device, so no other engine may be proving. */
static inline snarkplug_engine *faulty_engine(snarkplug_options options)
{
    memset(faulty(), 0, sizeof *faulty());
    options.plugin = options.plugin ? options.plugin : "auto";
    options.plugin_path = FAULTY_FOLDER ":" PLUGIN_FOLDER;
    return open_engine(options);
}

#endif
