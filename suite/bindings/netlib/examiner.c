/* The Netlib API in a plain program, which leaves the choice of a device to CLBlast. */
#include "blas_api.h"
#include "calls.h"
#include "choice.h"

static const char *problem_of_call(const examination *self, const void *where) {
    worker_settings settings = calls_settings(NULL, where);
    g_auto(probe_result) called = probe_scale(
        self->library, blas_api_c_name(calls_sample().function), &settings, self->compile_timeout);
    return called.problem;
}

static void explain(examination *self, const attempt *again, const char *problem,
                    const device *chosen) {
    const device *good = self->working->pdata[0];
    const char *choose =
        phrase("export CLBLAST_PLATFORM=%zu CLBLAST_DEVICE=%zu", good->platform, good->position);
    fault found = {"routine-fails", phrase("cblas_sscal in a plain program: %s", problem),
                   chosen ? "The direct call is right on the same device, so it lies in the Netlib "
                            "API, or in the context that it makes."
                          : phrase("The Netlib API takes its device from CLBLAST_PLATFORM and "
                                   "CLBLAST_DEVICE, which default to 0. They name none of %s.",
                                   netlib_device_ids(self->devices)),
                   chosen ? "`run --binding netlib` shows which of its functions fail." : choose};
    trial_of_variables(self, again, &found);
    stage_add_fault(self->stage, found);
}

static bool stage_netlib(examination *self) {
    if (!stage_has_api(self, BINDING_NETLIB, blas_api_c_name(calls_sample().function),
                       "clblast_netlib_c.h"))
        return false;
    const device *chosen = self->tested ? netlib_chosen_device(self->tested->all_devices) : NULL;
    if (self->platform_lost || self->working->len == 0 ||
        (chosen && !g_ptr_array_find(self->working, chosen, NULL))) {
        self->stage->not_run = "the direct call was not seen right on the device that it takes";
        return false;
    }
    const suspect suspects[] = {
        {NETLIB_VARIABLES, phrase("The Netlib API takes its device from CLBLAST_PLATFORM and "
                                  "CLBLAST_DEVICE, counting from 0, and this machine has %s.",
                                  netlib_device_ids(self->devices))},
        {0}};
    attempt call = {problem_of_call, chosen ? chosen : self->working->pdata[0], suspects};
    const char *problem = problem_of_call(self, call.context);
    if (problem)
        explain(self, &call, problem, chosen);
    else
        stage_fact(self->stage, "cblas_sscal is right in a plain program%s",
                   chosen ? phrase(", which gets %s %s", chosen->id, chosen->name) : "");
    return !problem;
}

const binding_examiner netlib_examiner = {
    .stages = (const stage_row[]){
        {"netlib", "Netlib API", stage_netlib, {stage_clblast}, .slow = true}, {0}}};
