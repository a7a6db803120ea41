package transportbench.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import transportbench.base.Names;
import transportbench.field.FlowCase;
import transportbench.io.Disk;
import transportbench.io.FlowFile;
import transportbench.plot.Animation;
import transportbench.plot.Display;
import transportbench.plot.Page;
import transportbench.study.Comparison;
import transportbench.study.Exports;
import transportbench.study.SavedComparison;
import transportbench.study.Subject;
import transportbench.study.TableFile;
import transportbench.study.view.View;
import transportbench.task.CaseTables;
import transportbench.train.Run;
import transportbench.ui.common.Actions;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Exporter;
import transportbench.ui.common.Overlay;
import transportbench.ui.common.Progress;
import transportbench.ui.compare.CompareModel;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** The actions that write a file of the user's choosing. */
record FileActions(Dialogs dialogs, Library library, Chooser chooser, CompareModel comparison, Overlay overlay)
        implements Exporter {
    void saveComparison() {
        View view = comparison.settings.view().getValue();
        comparison
                .subject()
                .ifPresent(subject -> dialogs.named(
                                "Save the comparison",
                                subject.dataset().task().name() + "-comparison",
                                SavedComparison.EXTENSION)
                        .ifPresent(file -> library.act(file, () -> SavedComparison.write(file, subject, view))));
    }

    void exportTable(TableFile format, String text) {
        dialogs.named("Export as " + format.title(), "leaderboard", format.extension())
                .ifPresent(file -> library.act(file, () -> Disk.write(file, text)));
    }

    void exportSheet(Page.Format format) {
        comparison.display().ifPresent(now -> export(now.name(), Page.sheet(now), format));
    }

    @Override
    public void export(String stem, Page page, Page.Format format) {
        dialogs.named("Export as " + format, stem, Names.of(format))
                .ifPresent(file -> library.act(file, () -> Disk.write(file, page.bytes(page.format(file)))));
    }

    /** For the case on screen: its reference and each prediction in every format, all cases, and each network. */
    List<MenuItem> dataItems() {
        return comparison.display().map(Display::comparison).stream()
                .flatMap(shown -> Stream.concat(
                        Stream.of(menu(
                                shown.referenceLabel(),
                                shown.dataset().folder(),
                                shown.reference(),
                                shown,
                                Optional.empty())),
                        shown.predictions().stream()
                                .map(each -> menu(
                                        each.label(),
                                        each.run().folder(),
                                        each.flow(),
                                        shown,
                                        Optional.of(each.run())))))
                .toList();
    }

    /** A sweep along each trait that varies, and the training if a run has snapshots of it. */
    List<MenuItem> animationItems() {
        View view = comparison.settings.view().getValue();
        return comparison.subject().map(Subject::ready).stream()
                .flatMap(subject -> {
                    MenuItem training = Actions.item(
                            "The training…", () -> animate("training", () -> Animation.training(subject, view)));
                    training.setDisable(subject.snapshots().isEmpty());
                    return Stream.concat(
                            CaseTables.varying(
                                            subject.dataset().task(),
                                            subject.dataset().cases())
                                    .stream()
                                    .map(trait -> Actions.item(
                                            "Through " + trait.symbol() + "…",
                                            () -> animate(
                                                    subject.dataset().task().name() + "-sweep",
                                                    () -> Animation.sweep(subject, trait, view)))),
                            Stream.of(training));
                })
                .toList();
    }

    private void animate(String stem, Supplier<Animation> animation) {
        dialogs.named("Export as animated GIF", stem, Animation.EXTENSION).ifPresent(file -> {
            Progress progress = new Progress();
            Label outcome = Controls.named(Controls.wrapping(new Label()), "outcome");
            Button close = overlay.inform("Export as animated GIF", new VBox(progress, outcome));
            close.setText("Cancel");
            Consumer<String> end = words -> {
                outcome.setText(words);
                close.setText("Close");
            };
            progress.start(
                    "Starting",
                    monitor -> {
                        Names.byExtension(file, List.of(Animation.EXTENSION), same -> same);
                        Disk.write(file, animation.get().gif(monitor));
                        return file + " is written.";
                    },
                    end,
                    end);
        });
    }

    private MenuItem menu(String label, Path folder, FlowCase flow, Comparison shown, Optional<Run> run) {
        String name = String.valueOf(folder.getFileName());
        Menu menu = new Menu(label);
        menu.setMnemonicParsing(false);
        for (FlowFile format : FlowFile.values()) {
            menu.getItems()
                    .add(item(
                            "This case as " + (format == FlowFile.H5 ? "HDF5" : format),
                            name + "-" + (shown.subject().whatIf() == null ? shown.index() : "what-if"),
                            Names.of(format),
                            format.filler(flow)));
        }
        menu.getItems().add(item("All cases as NPZ", name, Names.of(FlowFile.NPZ), Exports.all(folder)));
        run.filter(ours -> ours.manifest().outside() == null)
                .ifPresent(ours -> menu.getItems()
                        .add(item(
                                "The network as TorchScript",
                                name,
                                "pt",
                                file -> Files.write(file, ours.torchScript()))));
        return menu;
    }

    private MenuItem item(String title, String stem, String extension, Disk.Filler filler) {
        return Actions.item(
                title + "…",
                () -> dialogs.named(title, stem, extension)
                        .ifPresent(file -> library.act(file, () -> {
                            Names.byExtension(file, List.of(extension), same -> same);
                            Disk.write(file, filler);
                        })));
    }
}
