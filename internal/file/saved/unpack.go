package saved

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// unpack tests a whole file, and returns a stream of its contents and their size. Only the
// packed bytes are kept, so a small file that unpacks to a great size costs no memory.
func unpack(file io.Reader) (contents io.Reader, size int, err error) {
	in := bufio.NewReader(file)
	if err := readHeading(in); err != nil {
		return nil, 0, err
	}
	var packed bytes.Buffer
	var n int64
	stream, err := gzip.NewReader(io.TeeReader(io.LimitReader(in, 2*MaxBytes), &packed))
	if err == nil {
		n, err = io.Copy(io.Discard, io.LimitReader(stream, MaxBytes+1))
	}
	switch {
	case err != nil:
		return nil, 0, fmt.Errorf("%w: %w", ErrDamaged, err)
	case n > MaxBytes:
		return nil, 0, fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxBytes>>20)
	}
	return stream, int(n), stream.Reset(&packed)
}

// readHeading passes over the first line, or says what the file is instead.
func readHeading(in *bufio.Reader) error {
	start, err := in.Peek(in.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	line, rest, _ := bytes.Cut(start, []byte("\n"))
	letters := bytes.ReplaceAll(start, []byte{0}, nil) // Those of UTF-16 too.
	var version int
	_, err = fmt.Sscanf(string(line), heading+"%d\n", &version)
	switch recoded := len(rest) > 1 && rest[0] == 0x1f && rest[1] != 0x8b; { // Gzip's second byte is not UTF-8.
	case recoded, err == nil && bytes.HasSuffix(line, []byte("\r")), err != nil && bytes.Index(letters, []byte(heading)) > 0:
		return fmt.Errorf("%w: it is a saved cluster that has been copied as text; copy the original as a binary file", ErrDamaged)
	case err != nil && bytes.Contains(letters, []byte("apiVersion")):
		return errors.New("it is not a saved cluster, but a manifest, a scenario or a dump: run or apply it, or start from a dump with --dump or WithDump")
	case err != nil:
		return fmt.Errorf("it is not a saved cluster, which begins with %q", heading)
	case version != Version:
		return fmt.Errorf("its format is version %d, and this kubetick reads only %d: use a later release", version, Version)
	}
	_, err = in.Discard(min(len(line)+1, len(start)))
	return err
}
