#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "env/io/document/formats.h"

namespace ortona {
namespace {

using Json = nlohmann::json;

Node FromJson(const Json& json, const std::shared_ptr<const std::string>& file,
              const std::string& key, int depth) {
  Node node;
  if (json.is_object()) node = Node::Table();
  if (json.is_array()) node = Node::List();
  if (json.is_string()) node = json.get<std::string>();
  if (json.is_boolean()) node = json.get<bool>();
  if (json.is_number()) node = json.get<double>();
  node.set_source({.file = file, .key = key});
  if (depth > kMaxNesting) node.Fail("nested too deeply");
  if (json.is_array()) {
    for (const Json& item : json) node.Append(FromJson(item, file, key, depth + 1));
  }
  if (json.is_object()) {
    for (const auto& [written, item] : json.items()) {
      const std::string name = absl::AsciiStrToLower(written);
      Node child =
          FromJson(item, file, key.empty() ? name : absl::StrCat(key, ".", name), depth + 1);
      if (node.Find(name) != nullptr) child.Fail("given twice, in different letter cases");
      node.Set(name, std::move(child));
    }
  }
  return node;
}

Json AsJson(const Node& node) {
  Json json;
  switch (node.kind()) {
    case Node::Kind::kNull:
      break;
    case Node::Kind::kBool:
      return node.AsBool();
    case Node::Kind::kNumber: {
      const double number = node.AsNumber();
      const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
      return is_whole ? Json(static_cast<int64_t>(number)) : Json(number);
    }
    case Node::Kind::kText:
      return node.AsText();
    case Node::Kind::kList:
      json = Json::array();
      for (const Node& item : node.items()) json.push_back(AsJson(item));
      break;
    case Node::Kind::kTable:
      json = Json::object();
      for (size_t i = 0; i < node.keys().size(); ++i)
        json[node.keys()[i]] = AsJson(node.items()[i]);
      break;
  }
  return json;
}

}  // namespace

Node ParseJson(std::string_view text, const std::string& file) {
  try {
    return FromJson(Json::parse(text),
                    file.empty() ? nullptr : std::make_shared<const std::string>(file), "", 0);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(
        absl::StrCat("not valid JSON: ", std::string(what.substr(what.find("] ") + 2))));
  }
}

std::string ToJson(const Node& node) {
  return AsJson(node).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace ortona
