add_library(chunkscope_ui INTERFACE)
