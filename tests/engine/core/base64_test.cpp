#include "engine/core/base64.hpp"

#include "engine/core/random.hpp"
#include "tests/support/catch.hpp"

using namespace framegate;

TEST_CASE("base64 is decoded as RFC 4648 says") {
  CHECK(decodeBase64("Zm9v\r\nYmE=") == "fooba");
  CHECK_FALSE(decodeBase64("Zm9v*"));
  CHECK_FALSE(decodeBase64("Zm*v"));

  Random random(1);
  for (std::string bytes; bytes.size() < 100; bytes += static_cast<char>(random.next())) {
    CHECK(decodeBase64(encodeBase64(bytes)) == bytes);
  }
}
