/*
 * Starts the bundled Java runtime in this process. The JDK's own java.exe reads its path and its arguments in the
 * system's old code page, and so loses the letters that it lacks. This program's manifest asks for UTF-8 instead.
 *
 * With OPTIONS defined it starts the product, and with WINDOW also it opens its arguments in the window. With neither,
 * it stands in for runtime\bin\java.exe, which starts the workers.
 */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#define MAX_LENGTH 32768

/* This is JLI_Launch of the JDK's jli.dll. */
typedef int (*Launch)(int argc, char **argv, int jargc, const char **jargv, int appclassc, const char **appclassv,
                      const char *fullversion, const char *dotversion, const char *pname, const char *lname,
                      BOOLEAN javaargs, BOOLEAN cpwildcard, BOOLEAN javaw, int ergo);

/* The product expands wildcards itself, and only in paths. */
int _dowildcard = 0;

#ifdef WINDOW
static const BOOLEAN window = TRUE;
#else
static const BOOLEAN window = FALSE;
#endif

static wchar_t folder[MAX_LENGTH];

static wchar_t *inFolder(const wchar_t *name) {
  wchar_t *path = calloc(wcslen(folder) + wcslen(name) + 1, sizeof *path);
  return wcscat(wcscpy(path, folder), name);
}

static char *narrow(const wchar_t *text) {
  int size = WideCharToMultiByte(CP_ACP, 0, text, -1, NULL, 0, NULL, NULL);
  char *bytes = malloc(size);
  WideCharToMultiByte(CP_ACP, 0, text, -1, bytes, size, NULL, NULL);
  return bytes;
}

static int fail(void) {
  const char *message = "The Java runtime does not load; extract the whole zip, and start the program in that folder.";
  if (window) {
    MessageBoxA(NULL, message, "TransportBench", MB_ICONERROR);
  } else {
    fprintf(stderr, "error: %s\n", message);
  }
  return 1;
}

#if defined OPTIONS && !defined WINDOW
/* Java 17 encodes its output in the console's code page for input, so both pages are set. */
static UINT earlierInputPage, earlierOutputPage;

static void restoreConsole(void) {
  SetConsoleCP(earlierInputPage);
  SetConsoleOutputCP(earlierOutputPage);
}

/* Java ends the process through its own C library, so that is the one that must restore the console. */
static void useUtf8Console(void) {
  int (*atExit)(void (*)(void)) = (void *)GetProcAddress(GetModuleHandleW(L"ucrtbase.dll"), "_crt_atexit");
  earlierInputPage = GetConsoleCP();
  earlierOutputPage = GetConsoleOutputCP();
  if (earlierOutputPage && atExit && atExit(restoreConsole) == 0) {
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
  }
}
#endif

int wmain(int count, wchar_t **arguments) {
  GetModuleFileNameW(NULL, folder, MAX_LENGTH);
  char *program = narrow(folder);
  *wcsrchr(folder, L'\\') = 0;
#ifdef OPTIONS
  wchar_t *bin = inFolder(L"\\runtime\\bin");
  wchar_t *library = inFolder(L"\\runtime\\bin\\jli.dll");
  char *fixed[] = {program, OPTIONS, "-cp", narrow(inFolder(L"\\app\\*")), "transportbench.Main",
#ifdef WINDOW
                   "open"
#endif
  };
#else
  wchar_t *bin = folder;
  wchar_t *library = inFolder(L"\\jli.dll");
  char *fixed[] = {program};
#endif

  /* libtorch and ONNX Runtime find the C++ runtime there. */
  SetDllDirectoryW(bin);
  HMODULE jli = LoadLibraryExW(library, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
  Launch launch = jli ? (Launch)(void *)GetProcAddress(jli, "JLI_Launch") : NULL;
  if (!launch) {
    return fail();
  }
#if defined OPTIONS && !defined WINDOW
  useUtf8Console();
#endif

  char **words = calloc(ARRAYSIZE(fixed) + count, sizeof *words);
  int length = ARRAYSIZE(fixed);
  memcpy(words, fixed, sizeof fixed);
  for (int k = 1; k < count; k++) {
    words[length++] = narrow(arguments[k]);
  }
  /* The runtime may return without having ended the process, so this too leaves through its C library. */
  int code = launch(length, words, 0, NULL, 0, NULL, "", "", "java", "java", FALSE, TRUE, window, 0);
  void (*leave)(int) = (void *)GetProcAddress(GetModuleHandleW(L"ucrtbase.dll"), "exit");
  if (leave) {
    leave(code);
  }
  return code;
}
