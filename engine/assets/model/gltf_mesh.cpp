#include "engine/assets/model/gltf_mesh.hpp"

#include <algorithm>
#include <numeric>

namespace framegate {
namespace {

TextureWrap wrapOf(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return TextureWrap::Clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::Mirror : TextureWrap::Repeat;
}

/// KHR_texture_transform: scale, then turn counter-clockwise, then shift.
void transformUvs(const tinygltf::Value& transform, std::vector<MeshVertex>& vertices) {
  const glm::dvec2 offset = numbersOr(transform, "offset", {});
  const glm::dvec2 scale = numbersOr(transform, "scale", glm::dvec4(1));
  const double angle = numbersOr(transform, "rotation", {}).x;
  const glm::dvec2 across(std::cos(angle), -std::sin(angle));
  const glm::dvec2 down(std::sin(angle), std::cos(angle));
  for (MeshVertex& vertex : vertices) {
    vertex.uv = offset + across * (scale.x * vertex.uv.x) + down * (scale.y * vertex.uv.y);
  }
}

}  // namespace

glm::dvec4 numbersOr(const std::vector<double>& list, glm::dvec4 values) {
  for (int i = 0; i < std::min<int>(4, static_cast<int>(list.size())); ++i) values[i] = list[i];
  return values;
}

glm::dvec4 numbersOr(const tinygltf::Value& object, const std::string& key, glm::dvec4 values) {
  if (!object.Has(key)) return values;
  const tinygltf::Value& value = object.Get(key);
  if (value.IsNumber()) values.x = value.GetNumberAsDouble();
  for (int i = 0; i < std::min<int>(4, static_cast<int>(value.ArrayLen())); ++i) {
    values[i] = value.Get(i).GetNumberAsDouble();
  }
  return values;
}

const tinygltf::Value* findExtension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  const auto found = extensions.find(name);
  return found == extensions.end() ? nullptr : &found->second;
}

const std::vector<int>& GltfMeshReader::meshesOf(int gltfMesh) {
  const auto [entry, isNew] = meshes_.try_emplace(gltfMesh);
  if (!isNew) return entry->second;
  for (const tinygltf::Primitive& primitive : file_.at(file_->meshes, "meshes", gltfMesh).primitives) {
    if (!primitive.targets.empty()) model_.notDrawn.insert("morph targets");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
      model_.notDrawn.insert("points and lines");
      continue;
    }
    entry->second.push_back(static_cast<int>(model_.meshes.size()));
    model_.meshes.push_back(readPrimitive(gltfMesh, primitive));
    vertexCount_ += model_.meshes.back().vertices.size();
    indexCount_ += model_.meshes.back().indices.size();
    if (std::max(vertexCount_, indexCount_) > kMaxModelElements) {
      file_.refuse("meshes", gltfMesh,
                   fmt::format("past the limit of {} vertices or indices", kMaxModelElements));
    }
  }
  return entry->second;
}

Mesh GltfMeshReader::readPrimitive(int gltfMesh, const tinygltf::Primitive& primitive) {
  Mesh mesh;
  const auto readAttribute = [&]<typename T>(const std::string& name, T MeshVertex::* member) {
    const auto accessor = primitive.attributes.find(name);
    if (accessor == primitive.attributes.end()) return;
    const std::vector<glm::dvec4> values = file_.elements(accessor->second, {0, 0, 0, 1});
    if (name == "POSITION") mesh.vertices.resize(values.size());
    if (values.size() != mesh.vertices.size()) {
      file_.refuse("meshes", gltfMesh, fmt::format("{} and POSITION differ in length", name));
    }
    for (std::size_t i = 0; i < values.size(); ++i) mesh.vertices[i].*member = T(values[i]);
  };
  readAttribute("POSITION", &MeshVertex::position);
  if (mesh.vertices.empty()) file_.refuse("meshes", gltfMesh, "a primitive has no POSITION");
  readAttribute("NORMAL", &MeshVertex::normal);
  readAttribute("COLOR_0", &MeshVertex::color);
  mesh.indices = readTriangles(gltfMesh, primitive, mesh.vertices.size());
  if (primitive.material < 0) return mesh;

  const tinygltf::Material& material = file_.at(file_->materials, "materials", primitive.material);
  mesh.material = readMaterial(material);
  const tinygltf::TextureInfo& texture = material.pbrMetallicRoughness.baseColorTexture;
  const tinygltf::Value* transform = findExtension(texture.extensions, "KHR_texture_transform");
  const glm::dvec4 usualSet(texture.texCoord);
  const double set = transform != nullptr ? numbersOr(*transform, "texCoord", usualSet).x : usualSet.x;
  readAttribute(fmt::format("TEXCOORD_{}", set), &MeshVertex::uv);
  if (transform != nullptr) transformUvs(*transform, mesh.vertices);
  return mesh;
}

std::vector<std::uint32_t> GltfMeshReader::readTriangles(int gltfMesh, const tinygltf::Primitive& primitive,
                                                         std::size_t vertexCount) const {
  std::vector<std::uint32_t> corners;
  if (primitive.indices < 0) {
    corners.resize(vertexCount);
    std::ranges::iota(corners, 0);
  } else {
    for (const glm::dvec4& index : file_.elements(primitive.indices)) {
      if (index.x < 0 || index.x >= static_cast<double>(vertexCount)) {
        file_.refuse("meshes", gltfMesh,
                     fmt::format("index {} is past its {} vertices", index.x, vertexCount));
      }
      corners.push_back(static_cast<std::uint32_t>(index.x));
    }
  }
  if (primitive.mode == TINYGLTF_MODE_TRIANGLES) return corners;

  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    const std::size_t odd = i % 2;
    if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      triangles.insert(triangles.end(), {corners[i], corners[i + 1 + odd], corners[i + 2 - odd]});
    } else {
      triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
    }
  }
  return triangles;
}

Material GltfMeshReader::readMaterial(const tinygltf::Material& source) {
  const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
  Material material{.color = numbersOr(surface.baseColorFactor, glm::dvec4(1)),
                    .lit = !source.extensions.contains("KHR_materials_unlit"),
                    .doubleSided = source.doubleSided,
                    .blended = source.alphaMode == "BLEND",
                    .alphaCutoff = source.alphaMode == "MASK" ? static_cast<float>(source.alphaCutoff) : 0};
  if (surface.baseColorTexture.index >= 0) readTexture(surface.baseColorTexture.index, material);
  if (source.emissiveTexture.index < 0) material.emissive = numbersOr(source.emissiveFactor, {});
  if (std::max({source.normalTexture.index, source.occlusionTexture.index, source.emissiveTexture.index,
                surface.metallicRoughnessTexture.index}) >= 0) {
    model_.notDrawn.insert("textures other than the base colour");
  }
  return material;
}

void GltfMeshReader::readTexture(int index, Material& material) {
  const tinygltf::Texture& texture = file_.at(file_->textures, "textures", index);
  const auto [entry, isNew] = images_.try_emplace(texture.source, static_cast<int>(model_.images.size()));
  if (isNew) model_.images.push_back(file_.image(texture.source));
  material.image = entry->second;
  if (texture.sampler < 0) return;
  const tinygltf::Sampler& sampler = file_.at(file_->samplers, "samplers", texture.sampler);
  material.wrapU = wrapOf(sampler.wrapS);
  material.wrapV = wrapOf(sampler.wrapT);
}

}  // namespace framegate
