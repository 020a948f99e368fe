#include "tests/harness/targets/web/loopback_server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <vector>

#include "engine/core/error.hpp"
#include "harness/process/child_process.hpp"
#include "harness/targets/web/site.hpp"

namespace framegate::test {

LoopbackServer::LoopbackServer(Path root)
    : root_(std::move(root)), socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (::bind(socket_.get(), generic, size) != 0 || ::listen(socket_.get(), SOMAXCONN) != 0 ||
      ::getsockname(socket_.get(), generic, &size) != 0) {
    fail("cannot listen on the loopback address");
  }
  port_ = ntohs(address.sin_port);
  acceptor_ = std::thread([this] { acceptAll(); });
}

LoopbackServer::~LoopbackServer() {
  stopping_ = true;
  ::shutdown(socket_.get(), SHUT_RDWR);
  acceptor_.join();
}

std::string LoopbackServer::endpoint() const {
  return fmt::format("127.0.0.1:{}", port_);
}

void LoopbackServer::acceptAll() {
  std::vector<std::jthread> clients;
  while (Descriptor client{::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
    ++connections_;
    clients.emplace_back([this, owned = std::move(client)] { serve(owned); });
  }
}

void LoopbackServer::serve(const Descriptor& client) const {
  // A browser opens connections ahead of need.
  while (!waitReadable(client.get(), deadlineAfter(0.05))) {
    if (stopping_) return;
  }
  std::string request(8192, '\0');
  if (::read(client.get(), request.data(), request.size()) <= 0) return;
  const std::size_t start = request.find('/');
  const std::string path = request.substr(start, request.find(' ', start) - start);
  if (path.contains("slow")) std::this_thread::sleep_for(std::chrono::milliseconds(300));

  const Site::Answer answer = Site{.folders = {{"/", root_}}}.answer(std::string(kSiteOrigin) + path);
  const bool isFound = answer.kind == Site::Answer::Kind::Served;
  const std::string body = isFound ? answer.body : "No such file";
  const std::string reply = fmt::format(
      "HTTP/1.1 {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nAccess-Control-Allow-Origin: "
      "*\r\nConnection: close\r\n\r\n{}",
      isFound ? "200 OK" : "404 Not Found", isFound ? answer.contentType : "text/plain", body.size(), body);
  static_cast<void>(client.writeAll(reply));
}

}  // namespace framegate::test
