package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/kubetick/kubetick/internal/file/atomicfile"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/whatif"
)

// An output is a file that a flag names. Its path is empty if the flag was not given.
type output struct{ flag, path string }

// check refuses a file that cannot be written, or that holds something of another kind.
func (o output) check(kind atomicfile.Kind) error {
	if o.path == "" {
		return nil
	}
	if err := kind.Check(o.path); err != nil {
		return fmt.Errorf("--%s: %w", o.flag, err)
	}
	return nil
}

// apartFrom refuses a file that is among those that some paths stand for.
func (o output) apartFrom(inputs ...string) error {
	if o.path == "" {
		return nil
	}
	for _, input := range inputs {
		files, _, _ := manifest.Files(input) // Reading reports what is wrong.
		for _, file := range files {
			if file != "" && file != "-" && atomicfile.Same(o.path, file) {
				return fmt.Errorf("--%s %s would replace %s, which is an input; name another file", o.flag, o.path, file)
			}
		}
	}
	return nil
}

// apartFromStreams refuses the file that a shell has sent the program's text to, which would be lost.
func (o output) apartFromStreams(streams ...io.Writer) error {
	for _, stream := range streams {
		file, isFile := stream.(*os.File)
		if !isFile {
			continue
		}
		open, badOpen := file.Stat()
		named, badNamed := os.Stat(o.path)
		if badOpen == nil && badNamed == nil && os.SameFile(open, named) {
			return fmt.Errorf("--%s %s is where the program's text goes, and needs a file of its own", o.flag, o.path)
		}
	}
	return nil
}

// checkOutputs lets --save replace the file of --load, which is how a cluster is carried forward.
func (r *runner) checkOutputs(stdout io.Writer) error {
	save, html := output{"save", r.save}, output{"html", r.html}
	if r.save != "" && r.html != "" && atomicfile.Same(r.save, r.html) {
		return fmt.Errorf("--save %s and --html %s are one file, and each needs its own", r.save, r.html)
	}
	inputs := r.recursive.of(slices.Concat(r.files, r.then, r.dump)...)
	return cmp.Or(
		save.apartFrom(inputs...), html.apartFrom(append(inputs, r.load)...),
		save.apartFromStreams(stdout, r.errOut), html.apartFromStreams(stdout, r.errOut),
		save.check(saved.Output), html.check(picture.Output),
	)
}

// checkOutputsFor keeps what a scenario starts from, so that it gives the same result again.
func (r *runner) checkOutputsFor(s *whatif.Scenario) error {
	inputs := s.Dump
	if r.load == "" {
		inputs = append(slices.Clip(inputs), s.Saved)
	}
	return cmp.Or(output{"save", r.save}.apartFrom(inputs...), output{"html", r.html}.apartFrom(inputs...))
}
