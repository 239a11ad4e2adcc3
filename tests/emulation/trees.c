#include "trees.h"

const char *tree_with(const char *name, const char *anvil, const char *hammer) {
    g_autofree char *folder =
                        g_strconcat(harness_scratch(name), "/src/database/kernels/xgemm", NULL),
                    *file = g_strconcat(folder, "/xgemm_32.hpp", NULL);
    g_autofree char *text = g_strdup_printf("\"Xgemm\", Precision::kSingle, {\"GEMMK\", \"KREG\", "
                                            "\"KWG\", \"KWI\", \"MDIMA\", \"MDIMC\", "
                                            "\"MWG\", \"NDIMB\", \"NDIMC\", \"NWG\", \"SA\", "
                                            "\"SB\", \"STRM\", \"STRN\", \"VWM\", \"VWN\"}, {\n"
                                            "  { kDeviceTypeGPU, \"Acme\", { { \"default\", {\n"
                                            "    { Name{\"Anvil <1>  \"}, Params{ %s } },\n"
                                            "    { Name{\"Hammer\"}, Params{ %s } },\n"
                                            "  } } } },\n"
                                            "  { kDeviceTypeAll, \"default\", { { \"default\", {\n"
                                            "    { kDeviceNameDefault, Params{ " SOUND " } },\n"
                                            "  } } } },\n"
                                            "}\n",
                                            anvil, hammer);
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents(file, text, -1, NULL));
    return harness_scratch(name);
}
