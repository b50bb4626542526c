// Streams and graphs, for the suites that need CUDA's own calls.
#ifndef CUDPP_TESTRIG_GPU_SUPPORT_H
#define CUDPP_TESTRIG_GPU_SUPPORT_H

#include <atomic>
#include <chrono>
#include <thread>

#include "support.h"

struct Stream {
    cudaStream_t stream = nullptr;
    Stream() { EXPECT_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking)); }
    Stream(const Stream &) = delete;
    Stream &operator=(const Stream &) = delete;
    ~Stream() { EXPECT_OK(cudaStreamDestroy(stream)); }
    operator cudaStream_t() const { return stream; }
};

// Holds a stream up until open(). A call that waits for the stream meanwhile fails the test.
class Gate {
public:
    explicit Gate(cudaStream_t held) : stream(held)
    {
        EXPECT_OK(cudaLaunchHostFunc(stream, hold, this));
    }
    Gate(const Gate &) = delete;
    Gate &operator=(const Gate &) = delete;
    ~Gate() { open(); }

    void open()
    {
        opened = true;
        EXPECT_OK(cudaStreamSynchronize(stream));
    }

private:
    static void hold(void *gate)
    {
        for (int ms = 0; !static_cast<Gate *>(gate)->opened; ms++) {
            ASSERT_LT(ms, 5000) << "something waited for the stream";
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    cudaStream_t stream;
    std::atomic<bool> opened{false};
};

// The calls that `capture` makes on a stream, ready to replay there.
class Graph {
public:
    template <class Capture>
    Graph(cudaStream_t on, Capture capture) : stream(on)
    {
        EXPECT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        capture();
        EXPECT_OK(cudaStreamEndCapture(stream, &graph));
        EXPECT_OK(cudaGraphInstantiate(&replay, graph, 0));
    }
    Graph(const Graph &) = delete;
    Graph &operator=(const Graph &) = delete;
    ~Graph()
    {
        EXPECT_OK(cudaGraphExecDestroy(replay));
        EXPECT_OK(cudaGraphDestroy(graph));
    }

    void launch() const { EXPECT_OK(cudaGraphLaunch(replay, stream)); }

private:
    cudaStream_t stream;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
};

inline size_t freeGpuMemory()
{
    size_t available = 0, total = 0;
    EXPECT_OK(cudaMemGetInfo(&available, &total));
    return available;
}

#endif
