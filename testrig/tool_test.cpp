// cudpp-rand, as a shell runs it.
#include "reference.h"
#include "support.h"

using testing::HasSubstr;

namespace {

std::string output(const std::string &command)
{
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.error;
    EXPECT_EQ(outcome.error, "") << command;
    return outcome.out;
}

std::string onCpu(const std::string &arguments)
{
    return output("cudpp-rand --device cpu " + arguments);
}

Bytes bytesOf(const std::string &text) { return {text.begin(), text.end()}; }

void expectRefusal(const std::string &arguments, const char *cause, int status = 2)
{
    const Outcome outcome = shell("cudpp-rand --device cpu " + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.error, HasSubstr(cause)) << arguments;
}

class ToolOn : public BackendTest {};
ON_CPU_AND_GPU(ToolOn);

TEST_P(ToolOn, SobolPointsComeOneALineOrOneARow)
{
    const std::string tool =
        std::string("cudpp-rand -a Sobol --dimensions 3 --device ") + GetParam();
    EXPECT_EQ(output(tool + " -n 3 --offset 1 -t half"),
              "0.5 0.5 0.5\n0.75 0.25 0.25\n0.25 0.75 0.75\n");
    EXPECT_EQ(
        output(
            tool +
            " -n 2^19 -t uint32 -o x.npy && python3 -c 'import numpy; from scipy.stats import qmc; "
            "print((numpy.load(\"x.npy\") == qmc.Sobol(3, scramble=False).random(2**19) * "
            "2**32).all())'"),
        "True\n");
}

TEST_P(ToolOn, InterleavedStreamsTakeTurnsAcrossChunks)
{
    const size_t n = (1 << 20) + 1001, streams = 3;
    for (const bool seeds : {true, false}) {
        std::vector<uint32_t> expected(n);
        for (size_t k = 0; k < streams; k++) {
            const auto own =
                words(randPlan(CUDPP_RAND_PHILOX, seeds ? 5 + k : 5, seeds ? 0 : k, 9), n);
            for (size_t i = k; i < n; i += streams)
                expected[i] = own[i / streams];
        }
        const std::string raw = output(
            std::string("cudpp-rand -d bits -f raw -s 5 --offset 9 --streams 3 --interleave ") +
            (seeds ? "seeds" : "subsequences") + " -n " + std::to_string(n) + " --device " +
            GetParam());
        EXPECT_TRUE(sameBytes(raw.data(), raw.size(), expected.data(), 4 * n, 4));
    }
    expectRefusal("--streams 3", "needs --interleave");
    expectRefusal("--interleave seeds -a sobol", "cannot be interleaved");
    expectRefusal("-a sobol --seed 5", "scrambled-sobol");
    expectRefusal("-a xorwow --subsequence 1", "cudpp-rand: the plan is for CUDPP_RAND_XORWOW");
    expectRefusal("-d bernoulli --p 1.000000001", "p is 1.000000001");
}

TEST(Tool, EachDistributionTakesItsParameters)
{
    const std::pair<const char *, Sample> cases[] = {
        {"integers --lo -2^63 --hi 5", {"", cudppUniformInt(CUDPP_LONGLONG, INT64_MIN, 5), 8, 2}},
        {"uniform -t u8 --lo 1 --hi 6", {"", cudppUniformUInt(CUDPP_UCHAR, 1, 6), 1, 1}},
        {"poisson --rate 1e9", {"", cudppPoisson(CUDPP_LONGLONG, 1e9), 8, 2}},
        {"binomial --trials 1e3 --p 0.3", {"", cudppBinomial(CUDPP_LONGLONG, 1000, 0.3), 8, 2}},
        {"gamma --shape 2 --scale 3", {"", cudppGamma(CUDPP_FLOAT, 2, 3), 4, 4}},
        {"beta --alpha 2 --beta 3", {"", cudppBeta(CUDPP_FLOAT, 2, 3), 4, 8}},
        {"truncated_normal --lo 10 -t bf16",
         {"", cudppTruncatedNormal(CUDPP_BFLOAT16, 0, 1, 10, HUGE_VAL), 2, 2}}};
    HostLibrary host;
    for (const auto &[arguments, sample] : cases)
        EXPECT_EQ(bytesOf(onCpu(std::string("-f raw -s 42 -d ") + arguments)),
                  host.fillBytes(host.randPlan(), 10, sample))
            << arguments;
    expectRefusal("-d gamma", "needs --shape");
    expectRefusal("--dimensions 2", "needs a Sobol");
}

TEST(Tool, ACsvFileHasCommas)
{
    EXPECT_EQ(output("cudpp-rand -a sobol --dimensions 2 -n 2 -t int8 --hi 9 -o points.csv && "
                     "cat points.csv"),
              "0,0\n5,5\n");
}

TEST(Tool, WeightsComeAsPeopleSaveThem)
{
    const std::string clean = onCpu("-n 99 -d discrete --weights 1,0,2.5");
    EXPECT_THAT(clean,
                testing::AllOf(HasSubstr("0"), HasSubstr("2"), testing::Not(HasSubstr("1"))));
    output(R"(printf '\xEF\xBB\xBF1\r\n0\r\n2.5\r\n' >weights.csv)");
    for (const char *weights : {"@weights.csv", "'[1, 0, 2.5]'", "'1 0 2.5'", "'1;0;2.5'"})
        EXPECT_EQ(onCpu(std::string("-n 99 -d discrete --weights ") + weights), clean) << weights;
    expectRefusal("-d discrete --weights '1;0;2,5'", "may mark decimals");
    expectRefusal("-d discrete --weights 1,,2", "empty field");
    expectRefusal("-d discrete --weights '1; ,2'", "empty field");
    for (const char *same : {R"(1\t0\t2.5\n\n)", R"("1"\r"0"\r"2.5")", R"(1,\r\r\n0,\r\r\n2.5,)",
                             R"([1, 0,\n\t\t2.5\n]\n)", R"([1,0,\n2.5])", R"(1, 0, 2.5)"}) {
        output(std::string("printf '") + same + "' >weights.csv");
        EXPECT_EQ(onCpu("-n 99 -d discrete --weights @weights.csv"), clean) << same;
    }
    const std::pair<const char *, const char *> unclear[] = {
        {R"(1\n\n3)", "line 1: there is an empty field"},
        {R"(\n2\n3)", "empty field"},
        {R"(1\t\t3)", "empty field"},
        {R"(0\t10\n1\t20)", "line 2: there are several rows and columns"},
        {R"(0,10\n1,20)", "several rows and columns"},
        {R"(1 500\n2 500)", "several rows and columns"},
        {R"(1,000,2,000)", "thousands"},
        {R"([0,5; 0,25])", "may mark decimals"},
        {R"([1,500, 2,500])", "may mark decimals"},
        {R"("1,5"\n"2")", "may mark decimals"},
        {R"(1\n2\nthree)", "line 3: 'three' is not a number"}};
    for (const auto &[contents, cause] : unclear) {
        output(std::string("printf '") + contents + "' >weights.csv");
        expectRefusal("-d discrete --weights @weights.csv", cause);
    }
    expectRefusal("-d discrete --weights @missing", "cannot read");
    expectRefusal("-d discrete --weights 1,-2", "weights[1]");
}

TEST_P(ToolOn, RawOutputIsTheLibrarysAcrossChunks)
{
    const std::string device = std::string("cudpp-rand --device ") + GetParam();
    const std::string got = output(
        device + " --algorithm MD5 --distribution Log_Normal --type Double --mean 0.1 "
                 "--sd 3 --seed 0x2A --subsequence 2^40 --offset 1e3+1 -n 2^21+5 --format raw");
    const Sample sample = {"", cudppLogNormal(CUDPP_DOUBLE, 0.1, 3), 8, 2};
    EXPECT_TRUE(sameBits(bytesOf(got), fillBytes(randPlan(CUDPP_RAND_MD5, 42, 1ull << 40, 1001),
                                                 (1 << 21) + 5, sample)));
    EXPECT_THAT(shell(device + " -v").error, HasSubstr(gpu ? "on the GPU" : "on the CPU"));
}

TEST(Tool, PicksTheGpuIfThereIsOne)
{
    EXPECT_THAT(output("cudpp-rand --histogram"),
                HasSubstr(hasGpu() ? "from the GPU" : "from the CPU"));
    if (!hasGpu())
        expectRefusal("--device gpu", "GPU", 1);
}

TEST(Tool, TextReadsBackToTheSameBits)
{
    HostLibrary host;
    const size_t n = 200000;
    std::istringstream floats(onCpu("-d normal -n 200000")), doubles(onCpu("-t double -n 200000"));
    std::vector<float> f;
    std::vector<double> d;
    for (float x = 0; floats >> x;)
        f.push_back(x);
    for (double x = 0; doubles >> x;)
        d.push_back(x);
    EXPECT_TRUE(sameBits(f, host.fill<float>(host.randPlan(CUDPP_RAND_PHILOX, 0), n,
                                             cudppNormal(CUDPP_FLOAT, 0, 1))));
    EXPECT_TRUE(sameBits(d, host.fill<double>(host.randPlan(CUDPP_RAND_PHILOX, 0), n,
                                              cudppUniform(CUDPP_DOUBLE, 0, 1))));
    // Philox's published first words are 6627e8d5 and e169c58d.
    EXPECT_EQ(onCpu("-t int8 -n 2"), "102\n-31\n");
    EXPECT_EQ(onCpu("-t uint64 -n 1"), std::to_string(0xe169c58d6627e8d5) + "\n");
    EXPECT_EQ(onCpu("-n 0"), "");
}

TEST(Tool, NpyIsAHeaderAndThenRaw)
{
    const std::string file = onCpu("-t int16 -n 3 -o a.npy && cat a.npy");
    const std::string dictionary = "{'descr': '<i2', 'fortran_order': False, 'shape': (3,), }";
    EXPECT_EQ(file, std::string("\x93NUMPY\1\0\x76\0", 10) + dictionary +
                        std::string(117 - dictionary.size(), ' ') + "\n" +
                        onCpu("-t int16 -n 3 -f raw"));
}

TEST(Tool, ThePictureIsAPngOfTheValues)
{
    const std::string picture = "-t uint8 --picture 300x200 -o a.png && ";
    const std::string pixels = onCpu(picture + R"(python3 -c '
import struct, sys, zlib
file, at, chunks = open("a.png", "rb").read(), 8, {}
while at < len(file):
    size, name = struct.unpack_from(">I4s", file, at)
    assert file[at + 8 + size:][:4] == struct.pack(">I", zlib.crc32(file[at + 4:at + 8 + size]))
    chunks[name] = chunks.get(name, b"") + file[at + 8:at + 8 + size]
    at += size + 12
assert chunks[b"IHDR"] == struct.pack(">II5B", 300, 200, 8, 0, 0, 0, 0) and name == b"IEND"
rows = zlib.decompress(chunks[b"IDAT"])
sys.stdout.buffer.write(b"".join(rows[y * 301 + 1:][:300] for y in range(200)))')");
    EXPECT_TRUE(sameBits(bytesOf(pixels), bytesOf(onCpu("-t uint8 -n 60000 -f raw"))));
}

TEST(Tool, TheHistogramCountsEveryValue)
{
    std::istringstream lines(onCpu("-d normal -n 3e6 --histogram"));
    double total = 0, central = 0;
    for (std::string line; std::getline(lines, line);) {
        std::string label;
        double edge = 0, count = 0;
        std::istringstream(line) >> label >> edge >> count;
        total += count;
        central += label == "from" && edge >= -1 && edge < 1 ? count : 0;
    }
    EXPECT_EQ(total, 3e6);
    EXPECT_NEAR(central / total, 2 * normalCdf(1.0) - 1, 0.002);
    EXPECT_THAT(onCpu("-d normal --mean 5 --sd 0 --histogram"),
                HasSubstr("mean 5, standard deviation 0"));
}

TEST(Tool, AnEndlessStreamEndsQuietlyWithItsReaderInBoundedMemory)
{
    EXPECT_EQ(onCpu("--endless | head -c 8"), "\xd5\xe8\x27\x66\x8d\xc5\x69\xe1");
    EXPECT_EQ(onCpu("-n inf -f text | head -n 1"), std::to_string(0x6627e8d5) + "\n");
    EXPECT_EQ(output("python3 -c 'import os, resource; os.system(\"cudpp-rand --device cpu -n 2^28 "
                     "-f raw >/dev/null\");"
                     "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < 100000)'"),
              "True\n");
}

TEST(Tool, AFullDiskIsReportedAndTheOldFileKept)
{
    expectRefusal("-n 3 -o /dev/full", "No space left on device", 1);
    expectRefusal("-n 1e6 >/dev/full", "No space left on device", 1);
    expectRefusal("-o missing/a.txt", "missing/a.txt: No such file", 1);
    const Outcome limited = shell(
        "mkdir d; cd d; echo old >a; (ulimit -f 8; cudpp-rand --device cpu -n 1e6 -o a); cat *");
    EXPECT_THAT(limited.error, HasSubstr("File too large"));
    EXPECT_EQ(limited.out, "old\n");
}

TEST(Tool, WritesThroughLinksAndKeepsWhatTheShellHoldsOpen)
{
    const std::string line = onCpu("-n 1");
    EXPECT_EQ(output("echo keep >log; cudpp-rand -n=1 -o /dev/stdout >>log; cat log"),
              "keep\n" + line);
    EXPECT_EQ(output("ln -s real link; cudpp-rand -n 1 -o=link; cudpp-rand -n1 -o link; test -L "
                     "link && cat real"),
              line);
}

TEST(Tool, OnATerminalItShowsProgressAndNoBinary)
{
    const auto onTerminal = [](const std::string &command) {
        return shell("python3 -c 'import pty; pty.spawn([\"bash\", \"-c\", \"" + command + "\"])'")
            .out;
    };
    EXPECT_THAT(onTerminal("timeout 2 cudpp-rand --device cpu -n 1e15 -f raw -o /dev/null"),
                HasSubstr("% of 1000000000000000 values"));
    EXPECT_THAT(onTerminal("cudpp-rand --device cpu -f raw"), HasSubstr("binary"));
}

TEST(Tool, TakesNumbersAndNamesAsPeopleTypeThem)
{
    const auto expectSame = [](const std::string &option,
                               const std::vector<std::string> &spellings) {
        const auto with = [&](const std::string &text) {
            return onCpu(option + "='" + text + "'");
        };
        const std::string plain = with(spellings[0]);
        for (const std::string &spelling : spellings)
            EXPECT_EQ(with(spelling), plain) << spelling;
    };
    expectSame("--seed", {"1000000", "1e6", "1E+6", "10^6", "10**6", "0xF4240", "0Xf4240",
                          "1_000_000", "1,000,000", "1 000 000", " +1000000\r", "01000000",
                          "1000000.0", "0.1e7", "2^20 - 48576"});
    expectSame("--seed", {"18446744073709551615", "2^64-1", "0xFFFFFFFFFFFFFFFF",
                          "1.8446744073709551615e19"});
    expectSame("--lo", {"-0.25", "-.25", "-2^-2", "-25e-2", "\u22120.25 "});
    expectSame("--algorithm", {"philox7", "PHILOX7", "Philox-7", "philox_7"});
    expectSame("--type", {"double", "Float64", "F64"});
}

TEST(Tool, SaysWhyItRefuses)
{
    expectRefusal("-n -5", "-n: '-5' is negative");
    expectRefusal("-n 1.5", "not a whole number");
    expectRefusal("-n 10k", "not a whole number");
    expectRefusal("--seed 2024-01-15", "not a whole number");
    expectRefusal("--hi '1. 5'", "not a number");
    expectRefusal("-offset=5", "needs two dashes");
    expectRefusal("-n 1.000", "ambiguous");
    expectRefusal("-n 1,5", "does not group thousands");
    expectRefusal("-n ''", "is empty");
    expectRefusal("--seed 2^64", "too large");
    expectRefusal("--seed 9e99999999999", "too large");
    expectRefusal("--hi 0,5", "comma");
    expectRefusal("--hi 1e999", "beyond the range");
    expectRefusal("--hi x", "not a number");
    expectRefusal("--algorithm rand", "is not one of philox, philox7, md5");
    expectRefusal("--mean 1", "--mean is not a parameter of the distribution 'uniform'");
    expectRefusal("-d normal --sd -1", "sd is -1");
    expectRefusal("-d normal -t int32", "type is CUDPP_INT");
    expectRefusal("--offset 2^64-5", "offset would overflow");
    expectRefusal("--endless -f npy", "endless");
    expectRefusal("--endless -n 4", "contradict");
    expectRefusal("--histogram -f raw", "two formats");
    expectRefusal("--colour", "unrecognized option");
    expectRefusal("100", "belongs to no option");
}

} // namespace
