/* Crashes, hangs and silent deaths, which the device reads from its log. */
#include "check/inspection.h"

void spoor_check_crashes(const SpoorInspection *inspection, GPtrArray *findings)
{
    g_ptr_array_extend_and_steal(
        findings, spoor_device_take_failures(inspection->device, inspection->thorough, inspection->cancel));
}
