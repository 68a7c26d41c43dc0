#pragma once

// The readers of office documents: word/, slides/ and sheets/ for Office Open XML, and open_document/ for OpenDocument
// text. Start at word/docx.cpp. A reader opens a Package, gathers each paragraph's runs in a RunText, keeps what it has
// read as Pieces, and writes those with a DocumentBuilder. drawings/ and numbers/ hold what several of them need.

#include "core/read/containers/archive.h"
#include "core/read/containers/xml.h"

namespace chunkscope::office {

using containers::Archive;
using containers::damaged;
using containers::Xml;
using containers::XmlDocument;

} // namespace chunkscope::office
