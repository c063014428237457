// Bench times kubetick beside its peers and prints each figure against its target, as Markdown.
//
//	go run ./bench                                   every row
//	go run ./bench -run 'Rolling|Go API'             the rows whose names match
//	go run ./bench -run '^Job' -cpuprofile cpu.out   a profile of kubetick's side alone
//
// The sides of a row take turns, each round from a collected heap, and a figure is the median of its rounds.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
)

// A section is one table.
type section struct {
	title string
	rows  []row
}

func sections(run *round, beside *plane) []section {
	return []section{{"Whole clusters", clusterRows(beside)}, {"Client calls", callRows()}, {"Other uses", useRows()}, {"Programs", programRows(run)}}
}

// A selection says which rows to run, and how.
type selection struct {
	names  *regexp.Regexp
	rounds int  // Zero leaves it to each row.
	alone  bool // Whether to leave the peers out.
	// kubeconfig is that of a real control plane, if one is to take part.
	kubeconfig string
}

func main() {
	log.SetFlags(0)
	klog.SetLogger(logr.Discard()) // An informer complains whenever it is stopped.
	pattern := flag.String("run", "", "run the rows whose names match this regular `expression`")
	rounds := flag.Int("rounds", 0, "rounds of each row (default: by its size)")
	cpu := flag.String("cpuprofile", "", "write a CPU profile to this `file`, and leave the peers out")
	memory := flag.String("memprofile", "", "write a profile of allocations to this `file`, and leave the peers out")
	kubeconfig := flag.String("real", "", "also run the small workloads on the control plane of this `kubeconfig`, which must be on loopback and have no nodes")
	flag.Parse()
	names, err := regexp.Compile(*pattern)
	if err != nil || *rounds < 0 || flag.NArg() > 0 {
		log.Fatal("bench takes no arguments, -run takes a regular expression and -rounds a count: see -help")
	}
	err = profiled(*cpu, *memory, func() error { return report(os.Stdout, selection{names, *rounds, *cpu+*memory != "", *kubeconfig}) })
	if err != nil {
		log.Fatal(err)
	}
}

func report(out io.Writer, s selection) (err error) {
	var run round
	defer run.end()
	var beside *plane
	if s.kubeconfig != "" {
		if beside, err = connect(&run, s.kubeconfig); err != nil {
			return fmt.Errorf("-real %s: %w", s.kubeconfig, err)
		}
	}
	ran := false
	for _, section := range sections(&run, beside) {
		rows := slices.DeleteFunc(section.rows, func(r row) bool { return !s.names.MatchString(r.name) })
		if len(rows) == 0 {
			continue
		}
		ran = true
		fmt.Fprintf(out, "### %s\n\n%s", section.title, heading)
		for _, r := range rows {
			if s.alone {
				r.peers = nil
			}
			if _, err := exec.LookPath(r.needs); r.needs != "" && err != nil {
				fmt.Fprintf(out, "| %s | | | | | | not run: no %s on PATH |\n", r.name, r.needs)
			} else {
				fmt.Fprint(out, r.lines(r.measure(s.rounds)))
			}
		}
		fmt.Fprintln(out)
	}
	if !ran {
		return fmt.Errorf("no row's name matches %q", s.names)
	}
	_, err = fmt.Fprintf(out, "† Not taken in this run. All else: %s, %s/%s, %d cores.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	return err
}

func profiled(cpuPath, memoryPath string, work func() error) error {
	if cpuPath != "" {
		file, err := os.Create(cpuPath)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if err := work(); err != nil || memoryPath == "" {
		return err
	}
	file, err := os.Create(memoryPath)
	if err != nil {
		return err
	}
	defer file.Close()
	runtime.GC()
	return pprof.Lookup("allocs").WriteTo(file, 0)
}
