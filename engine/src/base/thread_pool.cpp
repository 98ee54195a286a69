#include "base/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace steeple::solver {

Crew::Crew(std::size_t size) {
    try {
        for (std::size_t member = 1; member < size; ++member) threads_.emplace_back([this, member] { serve(member); });
    } catch (const std::system_error&) {
        // The results do not depend on the number of threads.
    }
}

Crew::~Crew() {
    {
        const std::lock_guard lock{mutex_};
        closing_ = true;
    }
    started_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Crew::run(std::size_t count, const Task& task) {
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

void Crew::serve(std::size_t member) {
    std::unique_lock lock{mutex_};
    for (std::uint64_t served = 0;; served = round_) {
        started_.wait(lock, [&] { return closing_ || (task_ != nullptr && round_ != served); });
        if (closing_) return;
        ++busy_;
        lock.unlock();
        work(member);
        lock.lock();
        if (--busy_ == 0) finished_.notify_one();
    }
}

void Crew::work(std::size_t member) {
    try {
        for (std::size_t index = next_++; index < count_; index = next_++) (*task_)(member, index);
    } catch (...) {
        next_ = count_;
        const std::lock_guard lock{mutex_};
        if (!error_) error_ = std::current_exception();
    }
}

} // namespace steeple::solver
