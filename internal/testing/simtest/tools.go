package simtest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// tools gives, for each real client that tests drive, how to ask its version and how the right one starts.
var tools = map[string]struct{ ask, version string }{
	"kubectl": {"version --client", "v1.34."},
	"helm":    {"version --short", "v4."},
}

// Lacks returns why tests cannot use kubectl or helm, or nil if they can. Another
// version words its output differently, and so counts as missing.
func Lacks(tool string) error {
	wanted := tools[tool]
	if out, _ := exec.Command(tool, strings.Fields(wanted.ask)...).Output(); !strings.Contains(string(out), wanted.version) {
		return fmt.Errorf("%s %sx is not first on PATH", tool, wanted.version)
	}
	return nil
}

// ToolsRequired reports whether a test must fail, rather than skip, for lack of a tool.
func ToolsRequired() bool { return os.Getenv("KUBETICK_REQUIRE_TOOLS") != "" }
