#include "engine/assets/xml/xml.hpp"

#include "tests/support/catch.hpp"

namespace framegate {

TEST_CASE("XML attributes are read by type") {
  const auto document = XmlDocument::parse(
      R"(<font size=" 12 " scale="0.5" bold="1" file="art\a&amp;b.png"><a/>text<b/><a/></font>)",
      "in/font.xml");
  const XmlElement font = document.root();
  CHECK(font.name() == "font");
  CHECK(font.integer("size") == 12);
  CHECK(font.number("scale") == 0.5);
  CHECK(font.booleanOr("bold", false));
  CHECK_FALSE(font.find("absent"));
  CHECK(font.path("file") == "in/art/a&b.png");
  CHECK(font.text() == "text");
  CHECK(font.children().size() == 3);
  CHECK(font.children("a").size() == 2);
  CHECK_FALSE(font.findChild("c"));
}

TEST_CASE("XML errors name the file, the line and the cause") {
  const auto document = XmlDocument::parse("<a>\r\n\r\n<b n='1.5' word='12px' far='inf'/></a>", "f.xml");
  const XmlElement b = document.root().findChild("b").value();
  CHECK_THROWS_WITH(b.integer("n"), "f.xml: line 3, <b>: n: expected a whole number, found \"1.5\"");
  CHECK_THROWS_WITH(b.number("word"), "f.xml: line 3, <b>: word: expected a number, found \"12px\"");
  CHECK_THROWS_WITH(b.number("far"), ContainsSubstring("expected a number"));
  CHECK_THROWS_WITH(b.number("n", 0, 1), ContainsSubstring("1.5 is past the limit of 1"));
  CHECK_THROWS_WITH(b.string("id"), ContainsSubstring("the attribute \"id\" is missing"));
}

TEST_CASE("Every cut of an XML document is reported as truncated") {
  const std::string whole = "<map width=\"2\">\n <data>1,2</data>\n</map>";
  for (std::size_t length = 0; length < whole.size(); ++length) {
    CHECK_THROWS_WITH(XmlDocument::parse(whole.substr(0, length), "f.xml"), ContainsSubstring("truncated"));
  }
  CHECK_THROWS_WITH(XmlDocument::parse("<a>\n<b></c>\n</a>", "f.xml"),
                    ContainsSubstring("f.xml: line 2: not valid XML") && !ContainsSubstring("truncated"));
}

}  // namespace framegate
