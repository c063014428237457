package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/whatif"
)

// A runner is one use of kubetick run.
type runner struct {
	nodes                            int
	seed                             uint64
	duration, until                  span
	verbose, failIfStuck             bool
	recursive                        recursion
	files, then, get, why, dump, set []string
	namespace, o, seeds, variant     string
	load, save, html                 string

	stop        *stopper
	changed     func(flag string) bool
	stdin       io.Reader
	out, errOut io.Writer
	warned      map[string]bool
}

func runCommand(stop *stopper) *cobra.Command {
	r := runner{stop: stop, warned: map[string]bool{}}
	cmd := &cobra.Command{
		Use:   "run FILE...",
		Short: "Run manifests or a scenario, and print what happened and why",
		Long: `Apply manifests, run the cluster, and print what happened and why, then the tables of kubectl get.
A FILE is YAML or JSON, a folder of those, or - for standard input.

For a FILE of kind Scenario, play it and print each variant's measures side by side.
The exit status is then 2 if an expectation does not hold. It is 1 for bad input.`,
		Example: `  kubetick run web.yaml --then web-v2.yaml
  kubetick run --for 1d --get jobs backup.yaml
  kubetick run scenario.yaml --seeds 1-1000 --set surge=1,25%,100%
  kubetick run scenario.yaml --until 2m --why deployment/web`,
		RunE: func(cmd *cobra.Command, files []string) error {
			out := bufio.NewWriter(cmd.OutOrStdout())
			r.files, r.changed, r.stdin, r.out, r.errOut = append(files, r.files...), cmd.Flags().Changed, cmd.InOrStdin(), out, cmd.ErrOrStderr()
			err := r.run(cmd)
			return cmp.Or(out.Flush(), err)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&r.nodes, "nodes", 3, "nodes, each with 4 CPUs, 16Gi and room for 110 pods")
	flags.Uint64Var(&r.seed, "seed", 1, "seed for names and every other chance")
	flags.Var(&r.duration, "for", "simulated time to run after the last apply (default: until nothing happens, at most 15m), or a scenario's duration")
	flags.StringArrayVar(&r.then, "then", nil, "`FILE` to apply once what came before is steady; may be repeated")
	flags.StringVarP(&r.namespace, "namespace", "n", "default", "namespace for objects that name none")
	flags.StringArrayVarP(&r.files, "filename", "f", nil, "`FILE` to apply, as kubectl names it")
	r.recursive.addTo(flags)
	flags.StringSliceVar(&r.get, "get", nil, "print only these `KINDS`, such as deployments,pods")
	flags.StringArrayVar(&r.why, "why", nil, "print only why `KIND/NAME` is as it is; may be repeated")
	flags.StringVarP(&r.o, "output", "o", "", "wide for more columns, or json or yaml for a List of the objects; json or csv for a scenario's measures")
	flags.BoolVarP(&r.verbose, "verbose", "v", false, "print a line for every pod instead of one for pods alike; for a scenario, print what happened")
	flags.BoolVar(&r.failIfStuck, "fail-if-stuck", false, "exit with 2 if something waits at the end for more than time")
	flags.StringArrayVar(&r.dump, "dump", nil, "start from a `FILE` of kubectl get -A -o yaml; may be repeated")
	flags.StringVar(&r.load, "load", "", "start from a `FILE` that --save wrote")
	flags.StringVar(&r.save, "save", "", "write the cluster to a `FILE` at the end")
	flags.StringVar(&r.html, "html", "", "write a page that shows the run to a `FILE`")
	flags.StringVar(&r.seeds, "seeds", "", "sweep a scenario over a `RANGE` of seeds, such as 1-1000")
	flags.StringArrayVar(&r.set, "set", nil, "give a scenario's parameter a value, or sweep it over several, as `NAME=A,B,C`; may be repeated")
	flags.StringVar(&r.variant, "variant", "", "run only the scenario's variant with this `NAME`")
	flags.Var(&r.until, "until", "stop a scenario at an earlier time")
	for _, pair := range [][]string{{"seed", "seeds"}, {"load", "dump"}, {"load", "nodes"}, {"fail-if-stuck", "seeds"}} {
		cmd.MarkFlagsMutuallyExclusive(pair...)
	}
	return cmd
}

func (r *runner) run(cmd *cobra.Command) error {
	if err := r.checkOutputs(cmd.OutOrStdout()); err != nil {
		return err
	}
	ctx := cmd.Context()
	if len(r.files) == 0 {
		if r.load == "" && len(r.dump) == 0 {
			return errors.New("name at least one manifest, as in: kubetick run web.yaml")
		}
		return r.runManifests(ctx, nil)
	}
	m, err := kubetick.ReadManifest(r.stdin, r.recursive.of(r.files...)...)
	if err != nil {
		return err
	}
	bundle := (*manifest.Bundle)(m)
	bundle.Recursive = bool(r.recursive)
	r.warn(bundle.Warnings()...)
	file, err := whatif.FileOf(m)
	if errors.Is(err, whatif.ErrNotScenario) {
		return r.runManifests(ctx, m)
	} else if err != nil {
		return err
	}
	return r.runScenario(ctx, file)
}

// override lets the flags that were given replace a scenario's own settings.
func (r *runner) override(s *whatif.Scenario) error {
	if r.changed("nodes") {
		if s.Nodes = []kubetick.Nodes{{Count: r.nodes}}; r.nodes == 0 {
			s.Nodes, s.Options = nil, []kubetick.Option{kubetick.WithNodes(0)}
		}
	}
	if r.changed("seed") {
		s.Seed = &r.seed
	}
	if r.changed("for") {
		s.Duration = time.Duration(r.duration)
	}
	if r.changed("namespace") {
		s.Namespace = r.namespace
	}
	if len(r.dump) > 0 {
		if s.Dump, s.Saved = r.recursive.of(r.dump...), ""; !r.changed("nodes") {
			s.Nodes = nil
		}
	}
	if r.load != "" {
		s.Saved, s.Nodes, s.Dump, s.Options = r.load, nil, nil, nil
	}
	if r.changed("nodes") || len(r.dump) > 0 || r.load != "" {
		for i := range s.Variants {
			s.Variants[i].Nodes = nil
		}
	}
	if s.Saved != "" && r.changed("seed") {
		return errors.New("a saved cluster keeps its own seed, so --seed has no effect on it")
	}
	return nil
}

func (r *runner) warn(warnings ...string) {
	for _, warning := range warnings {
		if !r.warned[warning] {
			r.warned[warning] = true
			fmt.Fprintln(r.errOut, "warning:", table.Escape(warning))
		}
	}
}

// keep does what --save asks.
func (r *runner) keep(ctx context.Context, c *kubetick.Cluster) error {
	if r.save == "" {
		return nil
	}
	return saved.Output.Write(ctx, r.save, c.Save)
}
