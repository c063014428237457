package serve

import (
	"bytes"
	"context"
	"io"
	"net/http"
)

// Save writes the cluster of the server that [Send] would reach, as [kubetick.Cluster.Save] does.
func Save(ctx context.Context, kubeconfigs string, to io.Writer) error {
	server, err := find(kubeconfigs)
	if err != nil {
		return err
	}
	file, err := server.send(ctx, "save", nil)
	if err == nil {
		_, err = to.Write(file)
	}
	return err
}

// save answers only once it has the whole file, so that a failure can still be an error.
func (s *server) save(w http.ResponseWriter) {
	var file bytes.Buffer
	if err := s.cluster.Save(&file); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = file.WriteTo(w) // It fails only if the client has gone.
}
