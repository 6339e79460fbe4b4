/* The old name of spoor_pipeline_inspect(). */
#pragma once

#include "run/pipeline.h"

#define spoor_record_take_failures(session, thorough) spoor_pipeline_inspect(session)
