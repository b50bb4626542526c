/* A distribution on its way to a recipe: each kind's checks and set-up. */
#ifndef CUDPP_REQUEST_H
#define CUDPP_REQUEST_H

#include "cudpp/names.h"
#include "cudpp/plan.h"
#include "kernel/fill.h"

enum { CUDPP_MOST_PARAMETERS = 4 };

/* Its type is one that its kind has. */
typedef struct cudpp_request {
    const char *name, *const *parameter_names;
    const cudpp_type *type;
    cudpp_format format;  /* of a real type */
    const uint64_t *bits; /* the parameters as they were stored */
    double
        p[CUDPP_MOST_PARAMETERS]; /* the same as reals; finite, unless the kind takes infinities */
    cudpp_call *call;
} cudpp_request;

cudpp_status cudpp_refuse_parameter(const cudpp_request *r, int i, const char *fault);

typedef cudpp_status cudpp_kind_set_up(const cudpp_request *r, cudpp_recipe *recipe);

/* In real_kinds.c. */
cudpp_kind_set_up cudpp_uniform_kind, cudpp_normal_kind, cudpp_log_normal_kind,
    cudpp_exponential_kind, cudpp_gamma_kind, cudpp_beta_kind, cudpp_truncated_kind;

/* In whole_kinds.c. */
cudpp_kind_set_up cudpp_bits_kind, cudpp_bernoulli_kind, cudpp_int_kind, cudpp_uint_kind,
    cudpp_poisson_kind, cudpp_binomial_kind, cudpp_discrete_kind;

#endif
