package transportbench.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Styles;
import java.util.Objects;
import java.util.Optional;
import javafx.application.Application;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import transportbench.plot.Theme;
import transportbench.study.Workspace;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Overlay;
import transportbench.ui.compare.CompareModel;
import transportbench.ui.compare.CompareView;
import transportbench.ui.compare.Inspector;
import transportbench.ui.forms.SimulateForm;
import transportbench.ui.forms.TrainForm;
import transportbench.ui.jobs.JobBar;
import transportbench.ui.leaderboard.LeaderboardModel;
import transportbench.ui.leaderboard.LeaderboardView;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;
import transportbench.ui.library.Sidebar;

/** Puts the parts of the window together, under a bar of the main actions. */
public final class MainWindow {
    private final Stage stage;
    private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.LIGHT);
    private final BooleanProperty ranking = new SimpleBooleanProperty();
    private final BorderPane page = new BorderPane();
    private final Overlay overlay = new Overlay(page);
    private final Library library;
    private final Chooser chooser;
    private final CompareModel comparison;
    private final FileActions files;

    private MainWindow(Stage stage, Workspace workspace) {
        this.stage = stage;
        library = new Library(workspace);
        chooser = new Chooser(library);
        comparison = new CompareModel(chooser, theme);
        files = new FileActions(stage, library, chooser, comparison);
    }

    /** Shows the workbench. Closing it leaves running jobs running, and queued ones queued. */
    public static void show(Stage stage, Workspace workspace) {
        new MainWindow(stage, workspace).open();
    }

    private void open() {
        theme.subscribe(chosen -> Application.setUserAgentStylesheet(
                (chosen == Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
        Node comparing = new BorderPane(
                new CompareView(comparison), null, Controls.styled(new Inspector(comparison), "right"), null, null);
        Node leaderboard = new LeaderboardView(new LeaderboardModel(library, chooser, ranking));
        page.setTop(new VBox(toolbar(), notice()));
        page.setLeft(Controls.styled(new Sidebar(library, chooser, overlay, theme), "left"));
        page.setCenter(
                new StackPane(Controls.shownIf(comparing, ranking.not()), Controls.shownIf(leaderboard, ranking)));
        page.setBottom(new JobBar(library, chooser, theme));
        page.setMinSize(0, 0);
        page.addEventFilter(KeyEvent.KEY_PRESSED, this::stepCases);

        Scene scene = new Scene(new StackPane(page, overlay));
        scene.getStylesheets().add(resource("workbench.css"));
        stage.setScene(scene);
        stage.setTitle("TransportBench");
        stage.getIcons().add(new Image(resource("icon.png")));
        stage.setOnHidden(event -> library.close());
        Placement.show(stage);
        page.requestFocus();
    }

    private Node toolbar() {
        ToggleButton compare =
                Controls.styled(new ToggleButton("Compare", new FontIcon(Feather.COLUMNS)), Styles.LEFT_PILL);
        ToggleButton rank =
                Controls.styled(new ToggleButton("Leaderboard", new FontIcon(Feather.BAR_CHART_2)), Styles.RIGHT_PILL);
        ToggleGroup pages = new ToggleGroup();
        pages.getToggles().addAll(compare, rank);
        pages.selectToggle(compare);
        pages.selectedToggleProperty().subscribe((before, after) -> {
            if (after == null) {
                pages.selectToggle(before);
            }
        });
        ranking.bind(rank.selectedProperty());

        Button train = Controls.button(
                "Train…",
                Feather.PLAY,
                () -> chooser.selection()
                        .get()
                        .ifPresent(now -> TrainForm.open(now.dataset(), library, chooser, overlay)));
        train.disableProperty().bind(chooser.selection().map(Optional::isEmpty));
        ImageView icon = new ImageView(new Image(resource("icon.png"), 48, 48, true, true));
        icon.setFitWidth(24);
        icon.setFitHeight(24);
        return Controls.styled(
                Controls.row(
                        Controls.styled(new Label("TransportBench", icon), "brand"),
                        new HBox(compare, Controls.named(rank, "rank")),
                        Controls.spacer(),
                        Controls.named(
                                Controls.button(
                                        "Simulate…", Feather.WIND, () -> SimulateForm.open(library, chooser, overlay)),
                                "simulate"),
                        Controls.named(Controls.styled(train, Styles.ACCENT), "train"),
                        Controls.iconButton("Open a dataset or run folder…", Feather.FOLDER, files::openFolder),
                        Controls.iconButton("Save the comparison as an image…", Feather.IMAGE, files::saveImage),
                        Controls.named(
                                Controls.iconButton(
                                        "Light or dark",
                                        Feather.MOON,
                                        () -> theme.set(theme.get() == Theme.DARK ? Theme.LIGHT : Theme.DARK)),
                                "theme")),
                "top-bar");
    }

    private Node notice() {
        Label text = Controls.growing(Controls.message());
        text.textProperty().bind(library.notice());
        HBox bar = Controls.row(
                text,
                Controls.iconButton("Dismiss", Feather.X, () -> library.notice().set("")));
        return Controls.shownIf(
                Controls.styled(bar, "top-bar"), library.notice().isNotEmpty());
    }

    private void stepCases(KeyEvent event) {
        if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
            chooser.step(event.getCode() == KeyCode.LEFT ? -1 : 1);
            event.consume();
        }
    }

    private static String resource(String name) {
        return Objects.requireNonNull(MainWindow.class.getResource(name), name).toExternalForm();
    }
}
