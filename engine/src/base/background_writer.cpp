#include "base/background_writer.hpp"

#include "base/durable_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace steeple::host {

BackgroundWriter::BackgroundWriter() : thread_{[this] { work(); }} {}

BackgroundWriter::~BackgroundWriter() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void BackgroundWriter::post(const std::string& file, std::function<void()> write) {
    {
        const std::lock_guard lock{mutex_};
        waiting_.insert(waiting_.begin(), std::move_iterator{failed_.begin()}, std::move_iterator{failed_.end()});
        failed_.clear();
        std::erase_if(waiting_, [&](const Job& job) { return job.file == file; });
        waiting_.push_back({file, std::move(write)});
    }
    changed_.notify_all();
}

bool BackgroundWriter::wait() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return waiting_.empty() && !busy_; });
    return failed_.empty();
}

std::vector<std::string> BackgroundWriter::take_messages() {
    const std::lock_guard lock{mutex_};
    return std::exchange(messages_, {});
}

void BackgroundWriter::work() {
    become_writing_thread();
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
        if (waiting_.empty()) return;
        Job job = std::move(waiting_.front());
        waiting_.pop_front();
        busy_ = true;
        lock.unlock();

        std::optional<std::string> failure;
        try {
            job.write();
            job.write = nullptr; // frees what it holds while the frame's thread cannot be kept waiting
        } catch (const std::exception& error) {
            failure = error.what();
        }

        lock.lock();
        busy_ = false;
        if (failure) {
            if (!std::exchange(failing_, true))
                messages_.push_back(
                    fmt::format("Saving failed: {} Play goes on, and saving resumes when it can.", *failure));
            // A stale job must never be tried again after the one that replaced it.
            if (std::none_of(waiting_.begin(), waiting_.end(), [&](const Job& it) { return it.file == job.file; }))
                failed_.push_back(std::move(job));
        } else if (failed_.empty() && waiting_.empty() && std::exchange(failing_, false)) {
            messages_.emplace_back("Saving works again.");
        }
        changed_.notify_all();
    }
}

} // namespace steeple::host
