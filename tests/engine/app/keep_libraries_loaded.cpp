// The end of a GL context unloads Mesa, and LeakSanitizer would then take what its globals held for leaks.

extern "C" int dlclose(void* /*library*/) {
  return 0;
}
