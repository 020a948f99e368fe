#include "engine/render/mesh_pass.hpp"

#include <fmt/core.h>

#include <bit>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "engine/batch/mesh_draw.hpp"

namespace framegate {

namespace embedded {
extern const std::string_view mesh_vert;
extern const std::string_view mesh_frag;
}  // namespace embedded

namespace {

/// By the bits of MeshFeature.
constexpr std::array kFeatureMacros{"LIT",           "INSTANCED", "INSTANCE_COLORS",
                                    "INSTANCE_DATA", "FOG",       "GROUND_SHADOW"};

/// The locations in mesh.vert.
enum Location { kPosition, kNormal, kUv, kColor, kFirstOfInstance };

glm::mat4 toClipSpace(const Placement& placement, Size surface) {
  const glm::vec2 scale = 2.0F / glm::vec2(surface.width, surface.height);
  return {glm::vec4(placement.xAxis * scale, 0, 0), glm::vec4(placement.yAxis * scale, 0, 0),
          glm::vec4(0, 0, 1, 0), glm::vec4(placement.origin * scale - 1.0F, 0, 1)};
}

/// glTF's front faces turn counter-clockwise, unless a transform mirrors them.
Cull backFacesOf(const MeshDraw& draw, const Placement& placement) {
  if (draw.mesh->material.doubleSided || draw.mirroredInstances) return Cull::None;
  const bool mirroredModel = glm::determinant(glm::mat3(draw.toCamera)) < 0;
  const bool mirroredView = cross(placement.xAxis, placement.yAxis) < 0;
  return mirroredModel == mirroredView ? Cull::Clockwise : Cull::CounterClockwise;
}

void setMaterial(const Program& program, const MeshDraw& draw, Color tint) {
  const Material& material = draw.mesh->material;
  program.set("uColor", material.color * draw.color);
  program.set("uEmissive", material.emissive);
  program.set("uWrap", glm::vec2(static_cast<int>(material.wrapU), static_cast<int>(material.wrapV)));
  program.set("uAlphaCutoff", material.alphaCutoff);
  program.set("uBlended", material.blended ? 1 : 0);
  program.set("uTint", glm::vec4(tint.r, tint.g, tint.b, tint.a) / 255.0F);
}

}  // namespace

const Program& MeshPass::programFor(std::uint32_t variant) {
  if (const auto linked = programs_.find(variant); linked != programs_.end()) return linked->second;
  ProgramSource source{.vertex = embedded::mesh_vert, .fragment = embedded::mesh_frag};
  for (std::size_t bit = 0; bit < kFeatureMacros.size(); ++bit) {
    source.defines += fmt::format("#define {} {}\n", kFeatureMacros[bit], variant >> bit & 1);
  }
  return programs_.try_emplace(variant, device_, source).first->second;
}

MeshPass::Resident& MeshPass::residentFor(const std::shared_ptr<const void>& owner) {
  const auto found = residents_.find(owner.get());
  if (found != residents_.end() && !found->second.owner.expired()) return found->second;
  // Sweeping each time the count doubles keeps a model of many meshes from loading in quadratic time.
  if (found != residents_.end() || std::has_single_bit(residents_.size())) {
    std::erase_if(residents_, [](const auto& entry) { return entry.second.owner.expired(); });
  }
  return residents_.emplace(owner.get(), Resident{owner, Buffer(device_)}).first->second;
}

void MeshPass::attachMesh(const std::shared_ptr<const Mesh>& mesh, VertexArray& layout) {
  Resident& resident = residentFor(mesh);
  if (!resident.indices) {
    resident.elements.upload(std::as_bytes(std::span(mesh->vertices)));
    resident.indices.emplace(device_).upload(std::as_bytes(std::span(mesh->indices)));
  }
  const auto attach = [&](Location location, int components, std::size_t offset) {
    layout.setAttribute(
        resident.elements,
        {.location = location, .components = components, .offset = offset, .stride = sizeof(MeshVertex)});
  };
  attach(kPosition, 3, offsetof(MeshVertex, position));
  attach(kNormal, 3, offsetof(MeshVertex, normal));
  attach(kUv, 2, offsetof(MeshVertex, uv));
  attach(kColor, 4, offsetof(MeshVertex, color));
  layout.setIndices(*resident.indices);
}

void MeshPass::attachInstances(const std::shared_ptr<const InstanceSet>& set, VertexArray& layout) {
  Resident& resident = residentFor(set);
  if (resident.revision != set->revision) {
    resident.elements.upload(std::as_bytes(std::span(set->instances)));
    resident.revision = set->revision;
  }
  // An instance is a row of vec4: its matrix's columns, its colour and its data.
  for (std::size_t column = 0; column < sizeof(MeshInstance) / sizeof(glm::vec4); ++column) {
    layout.setAttribute(resident.elements, {.location = kFirstOfInstance + static_cast<int>(column),
                                            .offset = column * sizeof(glm::vec4),
                                            .stride = sizeof(MeshInstance),
                                            .perInstance = true});
  }
}

void MeshPass::draw(const MeshItem& item, Color tint, Size surface) {
  const MeshDraw& draw = *item.draw;
  const Program& program = programFor(item.variant);
  program.use();
  program.set("uToCamera", draw.toCamera);
  program.set("uProjection", toClipSpace(item.placement, surface) * draw.projection);
  program.set("uLightDirection", draw.light.direction);
  program.set("uLight", glm::vec4(draw.light.color, draw.light.ambient));
  program.set("uFogColor", draw.fog.color);
  program.set("uFogRange", glm::vec2(draw.fog.start, draw.fog.end));
  setMaterial(program, draw, tint);

  std::optional<VertexArray>& layout = draw.instances ? instancedLayout_ : plainLayout_;
  if (!layout) layout.emplace();
  attachMesh(draw.mesh, *layout);
  if (draw.instances) attachInstances(draw.instances, *layout);
  layout->bind();

  device_.setViewport({0, 0, surface.width, surface.height});
  device_.setDepth(draw.mesh->material.blended ? Depth::Test : Depth::TestAndWrite);
  device_.setCull(backFacesOf(draw, item.placement));
  device_.drawIndexed(static_cast<int>(draw.mesh->indices.size()),
                      draw.instances ? static_cast<int>(draw.instances->instances.size()) : 0);
}

}  // namespace framegate
