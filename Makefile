# `make demo` and `make test` install any system package that is missing, and say so. They remove none.
# Pass flags on with ARGS, as in: make demo ARGS="-scene city"   make bench ARGS="Frame Grid3D"

.PHONY: demo test check bench soak lint cross windows wine api generate

demo: ## Run the demo; with no display, draw under Xvfb and leave a screenshot
	@scripts/demo.sh $(ARGS)

test: ## Run the tests
	@scripts/setup.sh build display test
	@scripts/test.sh ./...

check: ## Run the longer checks: heavy tests, the race detector, other builds and other processors
	@scripts/setup.sh build display test check
	@THRONG_LONG=1 scripts/test.sh ./...
	@scripts/test.sh -short -race ./...
	@CGO_ENABLED=0 scripts/test.sh -short -tags purego ./...
	@CGO_ENABLED=0 scripts/test.sh -short -tags throngdebug ./...
	scripts/stack-depths.sh
	scripts/same-everywhere.sh

bench: ## Print each workload beside its yardstick
	@go run ./bench/table $(ARGS)

soak: ## Look for leaks over 100,000 ticks
	@scripts/setup.sh build display
	go test -count=1 -timeout=1h -v ./internal/soak -ticks 100000

cross: ## Compile for Windows, macOS and wasm
	scripts/cross.sh

windows: ## Build a game for Windows, as in: make windows GAME=./examples/bricks
	@scripts/windows.sh "$(GAME)" $(ARGS)

wine: ## Test the Windows build under Wine, and compare its hashes and saves with Linux's
	@scripts/wine.sh $(ARGS)

api: ## Check the exported API against its record; ARGS=record also updates the record
	@scripts/setup.sh build
	scripts/api.sh $(ARGS)

lint: ## Run go vet and golangci-lint
	@scripts/setup.sh build
	go vet ./...
	go tool -modfile=tools/go.mod golangci-lint run

generate: ## Write the assembly kernels again
	go generate ./...
