// Threads that share out numbered tasks.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace steeple::host {

class ThreadPool {
public:
    /// `thread_index` counts from 0, which is the thread that calls `run`.
    using Task = std::function<void(std::size_t thread_index, std::size_t index)>;

    /// Counting the caller. It makes do with fewer if the system gives no more threads.
    explicit ThreadPool(std::size_t size);
    ~ThreadPool();

    [[nodiscard]] std::size_t size() const { return threads_.size() + 1; }
    /// Calls `task` for each index below `count`, starting them in order, and returns when all are done. If one throws,
    /// no more are started, and the exception is thrown here.
    void run(std::size_t count, const Task& task);

private:
    void serve(std::size_t thread_index);
    void work(std::size_t thread_index);

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    const Task* task_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::uint64_t round_ = 0;
    /// How many threads are inside `work`, the caller aside.
    std::size_t busy_ = 0;
    bool closing_ = false;
    std::exception_ptr error_;
    std::vector<std::thread> threads_;
};

} // namespace steeple::host
