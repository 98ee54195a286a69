// Lines to a server on this computer. No call ever waits, and lines that cannot be sent are dropped.
#pragma once

#include <cstdint>
#include <string>

#ifdef _WIN32
#include <winsock2.h>
#else
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

class Connection {
public:
    explicit Connection(std::uint16_t port) {
        sockaddr_in server{};
        server.sin_family = AF_INET;
        server.sin_port = htons(port);
        server.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        static_cast<void>(
            connect(socket_, reinterpret_cast<sockaddr*>(&server), sizeof server)); // `flush` learns how it went
    }
    Connection(const Connection&) = delete;
    ~Connection() {
        flush();
        close_socket();
    }

    void say(const std::string& line) {
        if (unsent_.size() < 4096) unsent_ += line + "\r\n";
    }

    /// Sends what it can. False once the server has refused or gone.
    bool flush() {
        pollfd state{socket_, POLLOUT, 0};
        if (poll_now(state) < 0 || (state.revents & (POLLERR | POLLHUP | POLLNVAL)) != 0) return false;
        if ((state.revents & POLLOUT) == 0 || unsent_.empty()) return true;
        const auto sent = send(socket_, unsent_.data(), static_cast<int>(unsent_.size()), quietly);
        if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
        return sent > 0;
    }

private:
#ifdef _WIN32
    static constexpr int quietly = 0;
    static SOCKET open_socket() {
        WSADATA unused;
        WSAStartup(MAKEWORD(2, 2), &unused);
        const SOCKET opened = socket(AF_INET, SOCK_STREAM, 0);
        u_long never_wait = 1;
        ioctlsocket(opened, FIONBIO, &never_wait);
        return opened;
    }
    static int poll_now(pollfd& state) { return WSAPoll(&state, 1, 0); }
    void close_socket() const {
        closesocket(socket_);
        WSACleanup();
    }
#else
    static constexpr int quietly = MSG_NOSIGNAL;
    static int open_socket() { return socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0); }
    static int poll_now(pollfd& state) { return poll(&state, 1, 0); }
    void close_socket() const { close(socket_); }
#endif

    decltype(open_socket()) socket_ = open_socket();
    std::string unsent_;
};
