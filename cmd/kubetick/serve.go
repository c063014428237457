package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/frontend/serve"
)

func serveCommands() []*cobra.Command {
	return []*cobra.Command{serveCommand(), advanceCommand(), pauseCommand(), resumeCommand(), stepCommand(), whyCommand(), saveCommand()}
}

type serveFlags struct {
	serve.Options
	nodes             int
	seed              uint64
	start, load       string
	dump              []string
	missing, crashing []string
	recursive         recursion
}

func serveCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve [FILE...]",
		Short: "Serve a simulated cluster to kubectl, helm and other clients",
		Long: `Serve a simulated cluster on a loopback port until interrupted, and write a
kubeconfig for it. The manifests in each FILE or folder are applied first.`,
		Example: `  kubetick serve --speed 10 --missing-image nginx:1.161 manifests/
  kubetick serve --kubeconfig lab.kubeconfig --nodes 5 --paused`,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.Kubeconfig, "kubeconfig", "kubetick.kubeconfig", "the `file` to write; one that kubetick did not write is never replaced")
	f.recursive.addTo(flags)
	flags.IntVar(&f.Port, "port", 0, "the port on 127.0.0.1 (default any that is free)")
	flags.Float64Var(&f.Speed, "speed", 1, "simulated seconds in each real second")
	flags.BoolVar(&f.Paused, "paused", false, "let time pass only by kubetick advance, step and resume")
	flags.IntVar(&f.nodes, "nodes", 3, "how many nodes, each with 4 CPUs, 16Gi and room for 110 pods")
	flags.Uint64Var(&f.seed, "seed", 1, "decides names, UIDs and every other chance")
	flags.StringVar(&f.start, "start", "", "the `time` at which the clock starts, such as 2025-01-01T00:00:00Z (default now)")
	flags.StringSliceVar(&f.missing, "missing-image", nil, "an `image` that cannot be pulled; * stands for any text")
	flags.StringSliceVar(&f.crashing, "crashing-image", nil, "an `image` that exits with code 1 a second after each start; * stands for any text")
	flags.StringArrayVar(&f.dump, "dump", nil, "start from a `file` of kubectl get -A -o yaml, at its time and with its nodes; may be repeated")
	flags.StringVar(&f.load, "load", "", "start from a `file` that kubetick save or kubetick run --save wrote")
	for _, decided := range []string{"dump", "nodes", "seed", "start"} {
		command.MarkFlagsMutuallyExclusive("load", decided)
	}
	return command
}

func (f *serveFlags) run(command *cobra.Command, files []string) error {
	if f.Kubeconfig == "" {
		return errors.New("--kubeconfig needs the name of a file")
	}
	path, err := filepath.Abs(f.Kubeconfig)
	if err != nil {
		return err
	}
	ctx, kubeconfig := command.Context(), output{"kubeconfig", f.Kubeconfig}
	if err := cmp.Or(
		kubeconfig.apartFrom(f.recursive.of(slices.Concat(files, f.dump, []string{f.load})...)...),
		kubeconfig.apartFromStreams(command.OutOrStdout(), command.ErrOrStderr()),
		serve.CheckKubeconfig(ctx, f.Kubeconfig),
	); err != nil {
		return err
	}
	c, err := f.cluster(command)
	if err == nil && len(files) > 0 {
		err = c.ApplyFrom(command.InOrStdin(), f.recursive.of(files...)...)
	}
	if err != nil {
		return err
	}
	f.Log = command.ErrOrStderr()
	f.Ready = func(url string) error {
		pace := fmt.Sprintf("runs at speed %g", f.Speed)
		if f.Paused {
			pace = "is paused"
		}
		fmt.Fprintf(f.Log, "Serving at %s until interrupted. Time %s. In another terminal:\n", url, pace)
		_, err := fmt.Fprintf(command.OutOrStdout(), "export KUBECONFIG='%s'\n", strings.ReplaceAll(path, "'", `'\''`))
		return err
	}
	signal.Ignore(syscall.SIGPIPE) // A warning that nobody reads must not cost the cluster.
	return serve.Run(ctx, c, f.Options)
}

func (f *serveFlags) begin(command *cobra.Command) (c *kubetick.Cluster, err error) {
	if f.load != "" {
		if c, err = kubetick.LoadFile(f.load); err != nil {
			return nil, err
		}
		return c.In(""), nil // The namespace that the kubeconfig has.
	}
	// kubectl takes some ages and stamps from the wall clock, so a cluster that starts now looks right.
	start := time.Now().Truncate(time.Second)
	if f.start != "" {
		if start, err = time.Parse(time.RFC3339, f.start); err != nil || start.Unix() < 0 || start.Year() > serve.LastYear {
			return nil, fmt.Errorf("--start %q is not a time from 1970 to %d, written like 2025-01-01T00:00:00Z", f.start, serve.LastYear)
		}
	}
	options, dumped := []kubetick.Option{kubetick.WithSeed(f.seed)}, len(f.dump) > 0
	if dumped {
		options = append(options, kubetick.WithDumpFrom(command.InOrStdin(), f.recursive.of(f.dump...)...))
	}
	if !dumped || command.Flags().Changed("nodes") {
		options = append(options, kubetick.WithNodes(f.nodes))
	}
	if !dumped || f.start != "" {
		options = append(options, kubetick.WithClock(clock.NewAt(start)))
	}
	return kubetick.New(options...)
}

func (f *serveFlags) cluster(command *cobra.Command) (*kubetick.Cluster, error) {
	c, err := f.begin(command)
	if err != nil {
		return nil, err
	}
	declare := func(images []string, effect kubetick.Effect) {
		for _, image := range images {
			if image == "" {
				err = errors.New("an image's name is empty")
			} else if err == nil {
				err = c.Behave(kubetick.Pods{Image: image}, effect)
			}
		}
	}
	declare(f.missing, kubetick.PullFails())
	declare(f.crashing, kubetick.CrashAfter(time.Second))
	return c, err
}
