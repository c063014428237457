package serve

import (
	"encoding/json"
	"net/http"
)

// why answers with an explanation in JSON.
func (s *server) why(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	explanation, err := s.cluster.In(query.Get("namespace")).Why(query.Get("target"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(explanation) // It fails only if the client has gone.
}
