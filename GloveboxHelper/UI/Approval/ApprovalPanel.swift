import AppKit

/// Asks whether an agent may use an app. It may appear while someone types or clicks, so only a deliberate click answers.
@MainActor
final class ApprovalPanel {
    /// A click this early was meant for whatever the panel has just covered.
    private static let secondsBeforeClicksCount = 0.7

    private let panel: PassivePanel
    private let headline: NSTextField
    private let identifier: NSTextField
    private var buttons: [ActionButton] = []
    private let arming = DelayedWork()

    init(marker: EventMarker, onAnswer: @escaping @MainActor (ApprovalAnswer) -> Void) {
        let width: CGFloat = 360
        panel = PassivePanel.make(size: NSSize(width: 470, height: 200), style: [.titled])
        headline = Views.heading("", size: 14, width: width)
        identifier = Views.note("", width: width)

        let choices: [(String, ApprovalAnswer)] = [
            ("Deny", .deny), ("Always Allow", .always), ("Allow for This Session", .thisSession),
        ]
        for (title, answer) in choices {
            let button = ActionButton.titled(title)
            button.whenPressed {
                // An agent's foreground click could land here.
                if let event = NSApplication.shared.currentEvent?.cgEvent, marker.isOn(event) { return }
                onAnswer(answer)
            }
            buttons.append(button)
        }

        let effect = Views.label(
            "It will be able to read its windows or pages, and to click and type in them.", width: width)
        let text = Views.column([headline, identifier, effect], spacing: 6)
        let icon = Views.icon(NSApplication.shared.applicationIconImage, side: 56)
        panel.title = "Glovebox"
        panel.level = .floating
        panel.contentView = Views.page(Views.row([icon, text], spacing: 14), buttons: buttons)
    }

    func show(_ question: ApprovalQuestion) {
        headline.stringValue =
            "The agent “\(displayName(question.agent))” wants to use “\(displayName(question.appName))”."
        identifier.stringValue = displayName(question.appID)
        setButtonsEnabled(false)
        Views.fitToContent(panel)
        panel.center()
        panel.orderFrontRegardless()
        arming.schedule(after: ApprovalPanel.secondsBeforeClicksCount) { self.setButtonsEnabled(true) }
    }

    func hide() {
        arming.cancel()
        panel.orderOut(nil)
    }

    private func setButtonsEnabled(_ enabled: Bool) {
        for button in buttons { button.isEnabled = enabled }
    }
}
