#pragma once

// `addPdfFormats`, of the target chunkscope::pdf. A program that links it falls under MuPDF's licence, the AGPL.
#include "core/read/pdf/pdf_formats.h"
