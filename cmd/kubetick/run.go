package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/table"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
)

// patience is how long a run goes on by default if things keep happening. It is past a rollout's default deadline.
const patience = 15 * time.Minute

type runFlags struct {
	nodes            int
	seed             uint64
	duration         time.Duration
	timed, verbose   bool
	files, then, get []string
	namespace, o     string
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FILE...",
		Short: "Apply manifests, run the cluster, and print what happened and why",
		Long: "Apply manifests, run the cluster, and print what happened and why, then the tables of kubectl get.\n" +
			"A FILE is YAML or JSON, a folder of those, or - for standard input.",
		Example: "  kubetick run web.yaml --then web-v2.yaml\n  kubetick run --for 24h --get jobs backup.yaml",
		Args: func(_ *cobra.Command, files []string) error {
			if len(files)+len(f.files) == 0 {
				return errors.New("name at least one manifest, as in: kubetick run web.yaml")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, files []string) error {
			f.timed = cmd.Flags().Changed("for")
			out := bufio.NewWriter(cmd.OutOrStdout())
			return cmp.Or(f.run(append(files, f.files...), cmd.InOrStdin(), out, cmd.ErrOrStderr()), out.Flush())
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&f.nodes, "nodes", 3, "nodes, each with 4 CPUs, 16Gi and room for 110 pods")
	flags.Uint64Var(&f.seed, "seed", 1, "seed for names and every other chance")
	flags.DurationVar(&f.duration, "for", 0, "simulated time to run after the last apply (default: until nothing happens, at most 15m)")
	flags.StringArrayVar(&f.then, "then", nil, "`FILE` to apply once what came before is steady; may be repeated")
	flags.StringVarP(&f.namespace, "namespace", "n", "default", "namespace for objects that name none")
	flags.StringArrayVarP(&f.files, "filename", "f", nil, "`FILE` to apply, as kubectl names it")
	flags.StringSliceVar(&f.get, "get", nil, "print only these `KINDS`, such as deployments,pods")
	flags.StringVarP(&f.o, "output", "o", "", "wide for more columns, or json or yaml for a List of the objects")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print a line for every pod instead of one for pods alike")
	return cmd
}

func (f *runFlags) run(files []string, stdin io.Reader, out, errOut io.Writer) error {
	if !slices.Contains([]string{"", "wide", "json", "yaml"}, f.o) {
		return fmt.Errorf("--output is %q, and must be wide, json or yaml", f.o)
	}
	if f.duration < 0 {
		return fmt.Errorf("--for is %s, and must not be negative", f.duration)
	}
	c, err := kubetick.New(kubetick.WithNodes(f.nodes), kubetick.WithSeed(f.seed))
	if err != nil {
		return err
	}
	c = c.In(f.namespace)
	if err := ensureNamespace(c, f.namespace); err != nil {
		return err
	}
	var view []kubetick.ListOption
	c.Trace(func(r *journal.Record) {
		if namespace := r.Object.Namespace; namespace != "" && namespace != f.namespace && view == nil {
			view = []kubetick.ListOption{kubetick.AllNamespaces()}
		}
	})
	for _, file := range f.then {
		if _, err := os.Stat(file); err != nil && file != "-" {
			return err
		}
	}
	story := newTimeline(out, c.Now(), f.verbose)
	tells := len(f.get) == 0 && (f.o == "" || f.o == "wide")
	if tells {
		c.Trace(story.add)
	}
	err = f.play(c, files, &applier{c: c, stdin: stdin, warnings: errOut})
	story.flush()
	for _, warning := range c.Warnings() {
		fmt.Fprintln(errOut, "warning:", table.Escape(warning))
	}
	if err != nil {
		return err
	}
	if tells {
		fmt.Fprintf(out, "\nAfter %s:\n\n", c.Now().Sub(story.start).Round(time.Millisecond))
	}
	if err := f.show(c, view, out, errOut); err != nil || !tells {
		return err
	}
	return reportUnfinished(c, out)
}

func (f *runFlags) play(c *kubetick.Cluster, files []string, a *applier) error {
	if err := a.apply(files...); err != nil {
		return err
	}
	for _, file := range f.then {
		if err := runWhile(c, func() bool { return !rolledOut(c) }); err != nil {
			return err
		}
		if err := a.apply(file); err != nil {
			return err
		}
	}
	if f.timed {
		return c.Advance(f.duration)
	}
	return runWhile(c, func() bool { return true })
}

// runWhile advances until a condition fails, or nothing more happens within patience.
func runWhile(c *kubetick.Cluster, condition func() bool) error {
	end := c.Now().Add(patience)
	return c.RunUntil(patience, func() bool {
		next, pending := c.Clock().Next()
		return !pending || next.After(end) || !condition()
	})
}

// rollouts returns each workload that has a rollout to follow, with what rollout status says of it.
func rollouts(c *kubetick.Cluster) (statuses []rollout.Status) {
	workloads, _ := c.List("deployments,daemonsets,statefulsets", kubetick.AllNamespaces())
	for _, obj := range workloads {
		if status, err := rollout.StatusOf(obj); err == nil {
			statuses = append(statuses, status)
		} else if errors.Is(err, rollout.ErrDeadline) {
			statuses = append(statuses, rollout.Status{Message: err.Error()})
		}
	}
	return statuses
}

// rolledOut reports whether there are rollouts, and all are done.
func rolledOut(c *kubetick.Cluster) bool {
	statuses := rollouts(c)
	return len(statuses) > 0 && !slices.ContainsFunc(statuses, func(s rollout.Status) bool { return !s.Done })
}

func reportUnfinished(c *kubetick.Cluster, out io.Writer) error {
	gap := "\n"
	for _, status := range rollouts(c) {
		if !status.Done {
			if _, err := fmt.Fprintln(out, gap+status.Message); err != nil {
				return err
			}
			gap = ""
		}
	}
	return nil
}

func (f *runFlags) show(c *kubetick.Cluster, view []kubetick.ListOption, out, errOut io.Writer) error {
	kinds := cmp.Or(strings.Join(f.get, ","), "all")
	if f.o == "json" || f.o == "yaml" {
		objects, err := c.List(kinds, view...)
		if err != nil {
			return err
		}
		return writeList(out, objects, f.o)
	}
	if f.o == "wide" {
		view = append(view, kubetick.Wide())
	}
	text, err := c.Table(kinds, view...)
	if err == nil && text == "" {
		fmt.Fprintln(errOut, "No resources found.")
	}
	fmt.Fprint(out, text)
	return err
}

func writeList(out io.Writer, objects []kubetick.Object, format string) error {
	list := struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Items      []kubetick.Object `json:"items"`
	}{"v1", "List", append([]kubetick.Object{}, objects...)}
	if format == "json" {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "    ")
		return encoder.Encode(list)
	}
	text, err := yaml.Marshal(list)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}
