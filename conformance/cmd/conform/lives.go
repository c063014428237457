package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubetick/kubetick/conformance/internal/controlplane"
	"github.com/kubetick/kubetick/conformance/internal/life"
	"github.com/kubetick/kubetick/conformance/internal/scenario"
)

// mostAtOnce keeps the three runs of each life within the kubelet's maxPods.
const mostAtOnce = 150

func newLivesCommand(r *runner) *cobra.Command {
	var (
		seeds, keep, runtime string
		batch                int
	)
	lives := &cobra.Command{
		Use: "lives", Short: "Compare the lives of pods with those under a real kubelet",
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if r.ctx, r.out = cmd.Context(), cmd.OutOrStdout(); batch < 1 || batch > mostAtOnce {
				return fmt.Errorf("--jobs must be from 1 to %d", mostAtOnce)
			}
			return nil
		},
	}
	lives.PersistentFlags().IntVar(&batch, "jobs", 50, "lives that share a kubelet at a time")
	random := &cobra.Command{
		Use: "random --seeds A-B", Short: "Record random pods under a real kubelet, and check kubetick against them", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return r.randomLives(seeds, keep, batch) },
	}
	random.Flags().StringVar(&seeds, "seeds", "1-20", seedsUsage)
	random.Flags().StringVar(&keep, "keep", "", "a folder in which to write each life and its recording")
	inside := lifeFiles.command("inside LIFE...", "", cobra.MinimumNArgs(1), func(scripts []script) error { return r.recordInside(scripts, runtime) })
	inside.Hidden = true // It is the half of record that runs in the kubelet's namespaces.
	inside.Flags().StringVar(&runtime, "runtime", "", "the container runtime's program")
	lives.AddCommand(
		lifeFiles.command("record LIFE...", "Run lives three times under a real kubelet, and write NAME.recorded", cobra.MinimumNArgs(1),
			func(scripts []script) error { return r.recordLives(scripts, batch) }),
		lifeFiles.command("check [LIFE...]", "Play recorded lives on kubetick", cobra.ArbitraryArgs, r.checkLives),
		random, inside,
	)
	return lives
}

func (s script) lifeFile() string { return s.path + lifeFiles.extension }

func (r *runner) checkLives(scripts []script) error {
	return r.finish(r.each(scripts, 1, func(s script) error {
		r.verdict(s, checkLife(s))
		return nil
	}))
}

func checkLife(s script) error {
	l, err := life.Parse(s.lifeFile(), s.text)
	if err != nil {
		return err
	}
	recorded, err := os.ReadFile(s.path + ".recorded")
	if err != nil {
		return err
	}
	return l.Check(string(recorded))
}

func parseLives(scripts []script) (lives []*life.Life, err error) {
	for _, s := range scripts {
		l, err := life.Parse(s.lifeFile(), s.text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name(), err)
		}
		lives = append(lives, l)
	}
	return lives, nil
}

// recordLives builds the runtime, and runs this program again in new namespaces for each batch of lives.
func (r *runner) recordLives(scripts []script, batch int) error {
	if _, err := parseLives(scripts); err != nil {
		return err
	}
	if _, err := controlplane.Program(r.programs, "kubelet"); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "kubetick-kubelet-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	runtime := filepath.Join(folder, "runtime")
	if out, err := exec.CommandContext(r.ctx, "go", "-C", "conformance/runtime", "build", "-o", runtime).CombinedOutput(); err != nil {
		return fmt.Errorf("building the runtime, from the root of the project: %w\n%s", err, out)
	}
	for some := range slices.Chunk(scripts, batch) {
		command := []string{self, "lives", "inside", "--bin=" + r.programs, "--runtime=" + runtime, "--"}
		for _, s := range some {
			command = append(command, s.lifeFile())
		}
		cmd := controlplane.Isolated(r.ctx, folder, command...)
		cmd.Stdout, cmd.Stderr = r.out, os.Stderr
		err = errors.Join(err, cmd.Run())
	}
	if err != nil {
		return fmt.Errorf("not every life was recorded: %w", err)
	}
	return nil
}

func (r *runner) recordInside(scripts []script, runtime string) error {
	lives, err := parseLives(scripts)
	if err != nil {
		return err
	}
	plane, err := controlplane.StartWithKubelet(r.ctx, r.programs, runtime)
	if err != nil {
		return err
	}
	defer plane.Stop()
	return r.finish(plane.Record(lives, func(i int, recording string, err error) {
		if err == nil {
			err = os.WriteFile(scripts[i].path+".recorded", []byte(recording), 0o644)
		}
		r.verdict(scripts[i], err)
	}))
}

func (r *runner) randomLives(list, folder string, batch int) error {
	seeds, err := parseSeeds(list)
	if err != nil {
		return err
	}
	if folder == "" {
		if folder, err = os.MkdirTemp("", "kubetick-lives-"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var scripts []script
	for _, seed := range seeds {
		s := script{filepath.Join(folder, scenario.LifeName(seed)), scenario.GenerateLife(seed)}
		if err := os.WriteFile(s.lifeFile(), []byte(s.text), 0o644); err != nil {
			return err
		}
		scripts = append(scripts, s)
	}
	fmt.Fprintln(r.out, "Recording under a real kubelet:")
	if err := r.recordLives(scripts, batch); err != nil {
		return err
	}
	fmt.Fprintln(r.out, "Checking kubetick:")
	return r.checkLives(scripts)
}
