#pragma once

// The public path of this header. An installation has the header itself here.
#include "core/base/work.h"
