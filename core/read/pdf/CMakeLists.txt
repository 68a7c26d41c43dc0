# A target of its own, because MuPDF is under the AGPL and a user of the library may have to leave it out.
add_library(chunkscope_pdf INTERFACE)
add_library(chunkscope::pdf ALIAS chunkscope_pdf)
