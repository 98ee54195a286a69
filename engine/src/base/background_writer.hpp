#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace steeple::host {

/// Writes files on a thread of its own, in order. A job that throws is tried again whenever another is posted.
class BackgroundWriter {
public:
    BackgroundWriter();
    /// Finishes the jobs that are waiting.
    ~BackgroundWriter();

    /// Takes the place of a waiting or failed job for the same file, so a slow disk builds up no backlog.
    void post(const std::string& file, std::function<void()> write);
    /// Waits for every job. False if some have failed.
    bool wait();
    /// A line when writing begins to fail, and one when it works again.
    std::vector<std::string> take_messages();

private:
    struct Job {
        std::string file;
        std::function<void()> write;
    };

    void work();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> waiting_;
    std::vector<Job> failed_;
    std::vector<std::string> messages_;
    bool busy_ = false;
    bool failing_ = false;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace steeple::host
