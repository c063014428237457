// Command kubetick runs manifests and scenarios on a simulated Kubernetes cluster, or serves one to kubectl.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/table"
)

func main() { os.Exit(execute(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// execute runs the program and returns its exit status.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:               "kubetick",
		Short:             "A Kubernetes cluster in memory, on a fake clock",
		Version:           version(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: checkNames,
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	var stop stopper
	root.AddCommand(runCommand(&stop))
	root.AddCommand(serveCommands()...)
	for _, command := range root.Commands() {
		tighten(command)
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := stop.run(ctx, root.ExecuteContext); err != nil {
		for line := range strings.SplitSeq("error: "+err.Error(), "\n") {
			fmt.Fprintln(stderr, table.Escape(strings.ReplaceAll(line, "\t", "  ")))
		}
		return statusOf(err)
	}
	return 0
}

var (
	errUnmet       = errors.New("not every expectation held")
	errStuck       = errors.New("something is stuck")
	errInterrupted = errors.New("interrupted")
)

// statusOf lets a script tell a result that it does not like from bad input.
func statusOf(err error) int {
	switch {
	case errors.Is(err, errUnmet), errors.Is(err, errStuck):
		return 2
	case errors.Is(err, errInterrupted):
		return 130 // As a shell reports SIGINT.
	}
	return 1
}

// version is that of the module, which go build takes from the checkout.
func version() string {
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return module + ", simulating Kubernetes " + nodes.KubeletVersion
}
