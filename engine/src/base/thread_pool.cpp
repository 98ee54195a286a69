#include "base/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace steeple::host {

ThreadPool::ThreadPool(std::size_t size) {
    try {
        for (std::size_t thread_index = 1; thread_index < size; ++thread_index)
            threads_.emplace_back([this, thread_index] { serve(thread_index); });
    } catch (const std::system_error&) {
        // The results do not depend on the number of threads.
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock{mutex_};
        closing_ = true;
    }
    started_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(std::size_t count, const Task& task) {
    std::unique_lock lock{mutex_};
    task_ = &task;
    count_ = count;
    next_ = 0;
    ++round_;
    lock.unlock();
    started_.notify_all();
    work(0);
    lock.lock();
    finished_.wait(lock, [this] { return busy_ == 0; });
    task_ = nullptr;
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void ThreadPool::serve(std::size_t thread_index) {
    std::unique_lock lock{mutex_};
    for (std::uint64_t served = 0;; served = round_) {
        started_.wait(lock, [&] { return closing_ || (task_ != nullptr && round_ != served); });
        if (closing_) return;
        ++busy_;
        lock.unlock();
        work(thread_index);
        lock.lock();
        if (--busy_ == 0) finished_.notify_one();
    }
}

void ThreadPool::work(std::size_t thread_index) {
    try {
        for (std::size_t index = next_++; index < count_; index = next_++) (*task_)(thread_index, index);
    } catch (...) {
        next_ = count_;
        const std::lock_guard lock{mutex_};
        if (!error_) error_ = std::current_exception();
    }
}

} // namespace steeple::host
