package main

func Example() {
	main()
	// Output:
	// # Two replicas
	// NAME        READY   STATUS    RESTARTS   AGE   LABELS
	// web-892tp   1/1     Running   0          10s   app=web
	// web-qr76q   1/1     Running   0          10s   app=web
	// # A deleted pod is replaced
	// NAME        READY   STATUS    RESTARTS   AGE   LABELS
	// web-7k7fz   1/1     Running   0          10s   app=web
	// web-qr76q   1/1     Running   0          20s   app=web
	// # A relabelled pod runs on, and is replaced too
	// NAME        READY   STATUS    RESTARTS   AGE   LABELS
	// web-4qr88   1/1     Running   0          10s   app=web
	// web-7k7fz   1/1     Running   0          20s   app=web
	// web-qr76q   1/1     Running   0          30s   app=debug
	// # Labelled back, it is one too many, and a newer pod goes
	// NAME        READY   STATUS    RESTARTS   AGE   LABELS
	// web-7k7fz   1/1     Running   0          30s   app=web
	// web-qr76q   1/1     Running   0          40s   app=web
}
