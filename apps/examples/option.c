/* Prices a call option from simulated paths, checks that against Black and Scholes, and finds the
 * holder's value at risk with a sort. */
#include <math.h>

#include "example.h"

enum { PATHS = 1 << 18, STEPS = 64 };

static double normal_cdf(double z) { return erfc(-z / sqrt(2)) / 2; }

/* Of a call that expires in `years`. */
static double closed_form(double spot, double strike, double rate, double volatility, double years)
{
    const double spread = volatility * sqrt(years);
    const double d = (log(spot / strike) + rate * years) / spread + spread / 2;
    return spot * normal_cdf(d) - strike * exp(-rate * years) * normal_cdf(d - spread);
}

int main(void)
{
    const double spot = 100, strike = 105, rate = 0.03, volatility = 0.2, dt = 1.0 / STEPS;
    const CUDPPHandle lib = open_library(0);
    CUDPPHandle random = 0, scan = 0, sort = 0;
    check(cudppRandPlan(lib, &random, CUDPP_RAND_PHILOX, 42));
    check(cudppPlan(
        lib, &scan,
        (CUDPPConfiguration){.algorithm = CUDPP_SCAN, .op = CUDPP_ADD, .datatype = CUDPP_FLOAT},
        STEPS, PATHS, STEPS));
    check(cudppPlan(lib, &sort,
                    (CUDPPConfiguration){.algorithm = CUDPP_SORT_RADIX,
                                         .datatype = CUDPP_FLOAT,
                                         .options = CUDPP_OPTION_KEYS_ONLY},
                    PATHS, 1, 0));

    /* Each row is the logarithm of a price, relative to today's, over a year. */
    float (*paths)[STEPS] = allocate(PATHS * sizeof *paths),
          *losses = allocate(PATHS * sizeof *losses);
    const double drift = (rate - volatility * volatility / 2) * dt;
    check(cudppRandScan(random, scan, paths, STEPS, PATHS,
                        cudppNormal(CUDPP_FLOAT, drift, volatility * sqrt(dt))));
    finish();

    const double exact = closed_form(spot, strike, rate, volatility, 1);
    double sum = 0, squares = 0;
    for (int i = 0; i < PATHS; i++) {
        const double payoff = exp(-rate) * fmax(spot * expf(paths[i][STEPS - 1]) - strike, 0);
        sum += payoff;
        squares += payoff * payoff;
        losses[i] = (float)(exact - closed_form(spot * expf(paths[i][0]), strike, rate, volatility,
                                                1 - dt));
    }
    const double price = sum / PATHS, error = sqrt((squares / PATHS - price * price) / PATHS);
    check(cudppRadixSort(sort, losses, NULL, PATHS));
    finish();
    printf("price %.3f +- %.3f, closed form %.3f, 99%% value at risk over one step %.3f\n", price,
           error, exact, losses[PATHS * 99 / 100]);
    require(fabs(price - exact) < 4 * error, "the simulated price is off");

    release(paths);
    release(losses);
    check(cudppDestroyPlan(random));
    check(cudppDestroyPlan(scan));
    check(cudppDestroyPlan(sort));
    check(cudppDestroy(lib));
    return EXIT_SUCCESS;
}
