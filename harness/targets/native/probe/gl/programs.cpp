#include "harness/targets/native/probe/gl/programs.hpp"

#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

void invalidateProgram() {
  ++programChanges;
  invalidate(BreakReason::Shader, BreakReason::Textures, BreakReason::Uniforms, BreakReason::Other);
}

void link(Context& context, GLuint name) {
  frameTally().addLink();
  context.shared->programs.erase(name);
  invalidateProgram();
}

void observePipelines() {
  on({"glBindProgramPipeline"}, [](Context& context, GLuint name) {
    context.programs.boundPipeline = name;
    invalidateProgram();
  });
  on({"glUseProgramStages"}, [](Context& context, GLuint pipeline, GLbitfield stages, GLuint program) {
    for (GLbitfield stage = GL_VERTEX_SHADER_BIT; stage < GL_COMPUTE_SHADER_BIT; stage <<= 1) {
      if ((stages & stage) != 0) context.programs.pipelines[pipeline].stages[stage] = program;
    }
    invalidateProgram();
  });
  on({"glDeleteProgramPipelines"}, [](Context& context, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; index < count; ++index) {
      context.programs.pipelines.erase(names[index]);
      if (context.programs.boundPipeline == names[index]) context.programs.boundPipeline = 0;
    }
    invalidateProgram();
  });
  on({"glActiveShaderProgram"}, [](Context& context, GLuint pipeline, GLuint program) {
    context.programs.pipelines[pipeline].active = program;
  });
}

}  // namespace

Program& programNamed(Context& context, GLuint name) {
  auto& programs = context.shared->programs;
  const auto known = programs.find(name);
  return known != programs.end() ? known->second : programs[name] = Program::reflect(context, name);
}

void findDrawingPrograms(Context& context) {
  ProgramState& state = context.programs;
  state.drawingAsOf = programChanges;
  state.drawingCount = 0;
  const auto add = [&](GLuint name) {
    const bool isRepeated = state.drawingCount > 0 && state.drawing[state.drawingCount - 1]->name == name;
    if (name != 0 && !isRepeated) state.drawing[state.drawingCount++] = &programNamed(context, name);
  };
  if (state.used != 0 || state.boundPipeline == 0) return add(state.used);
  for (const auto& [stage, name] : state.pipelines[state.boundPipeline].stages) add(name);
}

void addShaderFacts(Context& context, Facts& facts) {
  const auto words = [](const Fact& fact) {
    return fact.integer(0) == 0 ? "fixed function" : "program " + std::to_string(fact.integer(0));
  };
  int stage = 0;
  for (const Program* program : drawingPrograms(context)) {
    const bool isFirst = ++stage == 1;
    facts.add(Fact{words, isFirst ? "" : "stage", isFirst ? -1 : stage, valuesOf(program->name),
                   static_cast<std::uint64_t>(program->link)});
  }
  if (stage == 0) facts.add(Fact{words});
}

void observePrograms() {
  for (const char* family :
       {"glCompileShader", "glLinkProgram", "glProgramBinary", "glCreateShaderProgramv"}) {
    observersOf(family).isTimed = true;
  }
  on({"glCompileShader"}, [](Context&) { frameTally().addCompile(); });
  on({"glLinkProgram", "glProgramBinary"}, [](Context& context, GLuint name) { link(context, name); });
  on({"glCreateShaderProgramv"},
     [](Context& context) { link(context, static_cast<GLuint>(currentCall.result)); });
  on({"glDeleteProgram"}, [](Context& context, GLuint name) {
    if (name != context.programs.used) context.shared->programs.erase(name);
    invalidateProgram();
  });
  onListable({"glUseProgram"}, [](Context& context, GLuint name) {
    if (std::exchange(context.programs.used, name) != name) invalidateProgram();
  });
  observePipelines();
}

}  // namespace framegate::probe
