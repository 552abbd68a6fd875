#include "tests/support/server/thread_server.h"

#include "core/sim/library.h"

namespace idemlab::testing {

ThreadServer::ThreadServer(const std::string& design, Path shared, std::chrono::milliseconds patience)
    : folder_(shared.empty() ? pathFromText(temporary_.path().toStdString()) : std::move(shared)) {
    const auto compiled =
        design.starts_with("<?php") ? compileDesign(design, "test.php") : loadDesign(design);
    if (!compiled) {
        qFatal("%s", compiled.error().describe().c_str());
    }
    live::ServerOptions options{*compiled, folder_, 0, patience,
                                [log = log_](const std::string& lines) { *log += lines; }};
    std::promise<live::Server*> opened;
    auto ready = opened.get_future();
    thread_ = std::thread([options = std::move(options), opened = std::move(opened)]() mutable {
        const auto server = live::Server::open(std::move(options));
        if (!server) {
            qFatal("%s", server.error().describe().c_str());
        }
        opened.set_value(server->get());
        (*server)->run();
    });
    server_ = ready.get();
    port = server_->port();
}

ThreadServer::~ThreadServer() {
    stop();
}

std::string ThreadServer::stop() {
    if (thread_.joinable()) {
        server_->stop();
        thread_.join();
    }
    return *log_;
}

} // namespace idemlab::testing
