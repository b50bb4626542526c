// SciPy as the independent reference.
#ifndef CUDPP_TESTRIG_SCIPY_H
#define CUDPP_TESTRIG_SCIPY_H

#include "support.h"

// Runs Python that has `np`, `stats` and `qmc`, and gives each array that it passes to `give`.
template <class T = double>
std::vector<std::vector<T>> fromScipy(const std::string &code)
{
    const Outcome outcome =
        shell("python3 -W ignore - <<'END'\n"
              "import sys, numpy as np\nfrom scipy import stats\nfrom scipy.stats import qmc\n"
              "def give(x):\n"
              "    x = np.asarray(x, '" +
              std::string(std::is_integral_v<T> ? "u8" : "f8") +
              "')\n"
              "    sys.stdout.buffer.write(np.uint64(x.size).tobytes() + x.tobytes())\n" +
              code + "\nEND");
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    std::vector<std::vector<T>> arrays;
    for (size_t at = 0, n = 0; at < outcome.out.size(); at += 8 + 8 * n) {
        std::memcpy(&n, &outcome.out[at], 8);
        std::memcpy(arrays.emplace_back(n).data(), &outcome.out[at + 8], 8 * n);
    }
    return arrays;
}

// A distribution, and SciPy's name for it.
struct Law {
    CUDPPDistribution dist;
    std::string scipy;
};

// A fill of floats, doubles, ints or long longs, as doubles.
inline std::vector<double> fillAsDoubles(const Library &library, CUDPPRandPlan plan, size_t n,
                                         CUDPPDistribution dist)
{
    const auto widened = [](const auto &values) {
        return std::vector<double>(values.begin(), values.end());
    };
    switch (dist.type) {
    case CUDPP_FLOAT:
        return widened(library.fill<float>(plan, n, dist));
    case CUDPP_INT:
        return widened(library.fill<int32_t>(plan, n, dist));
    case CUDPP_LONGLONG:
        return widened(library.fill<int64_t>(plan, n, dist));
    default:
        return library.fill<double>(plan, n, dist);
    }
}

#endif
